// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-schemes.h"

#include "ns3/crn-error.h"
#include "ns3/crn-text.h"

#include "ns3/string.h"

#include <algorithm>

namespace ns3::crn
{
namespace
{
struct Scheme
{
    const char* name;
    std::string type;
    const char* attribute = nullptr;
    const char* value = nullptr;

    TypeId GetType() const
    {
        return TypeId::LookupByName("ns3::crn::" + type);
    }
};

std::vector<Scheme>
SchemesOf(TypeId base)
{
    std::vector<Scheme> schemes{
        {"constant-modulus", "ConstantModulusDetector"},
        {"gaussian-approximation", "GaussianApproximationDetector"},
        {"complex-gaussian", "ComplexGaussianDetector"},
        {"cbcss", "CbcssFusion"},
        {"hmm", "HmmFusion"},
        {"single", "CountingFusion", "Rule", "single"},
        {"k-of-n", "CountingFusion", "Rule", "k-of-n"},
        {"or", "CountingFusion", "Rule", "or"},
        {"and", "CountingFusion", "Rule", "and"},
        {"half", "CountingFusion", "Rule", "half"},
        {"chair-varshney", "ChairVarshneyFusion"},
        {"equal-gain", "SoftFusion", "Weighted", "false"},
        {"weighted", "SoftFusion", "Weighted", "true"},
        {"censored-or", "CensoredFusion", "Rule", "or"},
        {"censored-and", "CensoredFusion", "Rule", "and"},
        {"none", "AlwaysIdleFusion"},
        {"tlac", "TlacAgent"},
        {"ac", "ActorCriticAgent"},
        {"myopic", "MyopicAgent"},
        {"aes128", "FixedKeyAgent", "Key", "aes128"},
        {"aes192", "FixedKeyAgent", "Key", "aes192"},
        {"aes256", "FixedKeyAgent", "Key", "aes256"},
        {"pomdp", "PomdpAgent"},
        {"optimal", "OptimalAgent"},
        {"adaptive", "AdaptiveAgent"},
    };
    auto other = [&](const Scheme& scheme) { return !scheme.GetType().IsChildOf(base); };
    schemes.erase(std::remove_if(schemes.begin(), schemes.end(), other), schemes.end());
    return schemes;
}
} // namespace

ObjectFactory
FindScheme(const std::string& name, TypeId base)
{
    ObjectFactory factory;
    for (const Scheme& scheme : SchemesOf(base))
    {
        if (name == scheme.name)
        {
            factory.SetTypeId(scheme.GetType());
            if (scheme.attribute)
            {
                factory.Set(scheme.attribute, StringValue(scheme.value));
            }
            return factory;
        }
    }
    TypeId type;
    if (!TypeId::LookupByNameFailSafe(name, &type) || !type.IsChildOf(base) ||
        !type.HasConstructor())
    {
        auto choices = ListSchemes(base);
        choices.push_back("the TypeId of a subclass of " + base.GetName());
        Fail("'", name, "' must be one of ", ListChoices(choices));
    }
    factory.SetTypeId(type);
    return factory;
}

std::vector<std::string>
ListSchemes(TypeId base)
{
    std::vector<std::string> names;
    for (const Scheme& scheme : SchemesOf(base))
    {
        names.emplace_back(scheme.name);
    }
    return names;
}
} // namespace ns3::crn

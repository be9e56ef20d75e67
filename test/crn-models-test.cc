// SPDX-License-Identifier: GPL-2.0-only

#include "crn-network-fixture.h"

#include "ns3/crn-perceptron.h"

#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <filesystem>

namespace ns3::crn::test
{
namespace
{
void
NoEditedByteLoads(Case& t)
{
    ModelFile model("demo");
    model.Set("a", {1.5, -2e-3});
    const std::string text = model.ToText();
    int loaded = 0;
    auto tryToLoad = [&](const std::string& edited) {
        try
        {
            ModelFile::Parse(edited, "f", "demo");
            loaded += edited != text;
        }
        catch (const Error&)
        {
            // As it should be.
        }
    };
    for (size_t at = 0; at < text.size(); ++at)
    {
        for (int byte = 0; byte < 256; ++byte)
        {
            tryToLoad(std::string(text).replace(at, 1, 1, static_cast<char>(byte)));
        }
        tryToLoad(std::string(text).insert(at, "0"));
        tryToLoad(at + 1 < text.size() ? std::string(text).erase(at, 1) : text);
    }
    t.Equal(loaded, 0, "edits that loaded");
    const std::string windows = "\xEF\xBB\xBF" + boost::replace_all_copy(text, "\n", "\r\n");
    t.Equal(ModelFile::Parse(windows, "f", "demo").ToText(), text, "as Windows saves it");
}

/// What a user changes in the source, under the same class name and attributes.
double g_edit = 1;

class EditedDetector : public Detector
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId tid =
            TypeId("EditedDetector").SetParent<Detector>().AddConstructor<EditedDetector>();
        return tid;
    }

    double Exceeds(double threshold, double snr) const override
    {
        return std::exp(-threshold / (1 + 20 * g_edit * snr));
    }
};

class EditedCosts : public CostModel
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId tid =
            TypeId("EditedCosts").SetParent<CostModel>().AddConstructor<EditedCosts>();
        return tid;
    }

    double GetNj(Activity activity, Action, uint32_t) const override
    {
        return activity == TRANSMIT ? 1e5 * g_edit : 0;
    }
};

NS_OBJECT_ENSURE_REGISTERED(EditedDetector);
NS_OBJECT_ENSURE_REGISTERED(EditedCosts);

void
CheckTrainsAgainAfterAnEdit(Case& t, NetworkHelper helper, const std::string& folder)
{
    helper.Set("ModelCache", StringValue(folder));
    for (auto [edit, models] : {std::pair{1, 1}, {1, 1}, {2, 2}})
    {
        g_edit = edit;
        RunSlots(helper, 2, 1);
        int found = 0;
        for (const auto& entry : std::filesystem::directory_iterator(folder))
        {
            found += entry.path().extension() == ".model";
        }
        t.Equal(found, models, "models in " + folder);
    }
}

void
TheCacheNoticesEditedCode(Case& t)
{
    NetworkHelper sensing;
    sensing.SetDetector("EditedDetector");
    sensing.SetFusionRule("cbcss", "ExamplesPerSnr", UintegerValue(20));
    sensing.SetAgent("myopic");
    CheckTrainsAgainAfterAnEdit(t, sensing, t.TempPath("detector"));

    NetworkHelper sending;
    sending.SetCostModel("EditedCosts");
    sending.SetFusionRule("half");
    sending.SetAgent("tlac", "SourceSlots", UintegerValue(100));
    CheckTrainsAgainAfterAnEdit(t, sending, t.TempPath("costs"));
}

void
AModelNoticesAnEditedDetector(Case& t)
{
    NetworkHelper helper;
    helper.SetDetector("EditedDetector");
    helper.SetFusionRule("cbcss", "ExamplesPerSnr", UintegerValue(20));
    helper.SetAgent("myopic");
    g_edit = 1;
    SlotEngine engine = helper.MakeSlotEngine(2);
    const Ptr<FusionRule> rule = engine.GetSystem()->GetParts().fusionCenter->GetRule();
    t.Refuses([&] { rule->ToModel(); }, "no model");
    engine.Run(1);
    rule->ToModel().Save(t.TempPath("cnn"));
    helper.SetFusionRule("cbcss", "ModelFile", StringValue(t.TempPath("cnn")));
    RunSlots(helper, 2, 1);
    g_edit = 2;
    t.Refuses([&] { RunSlots(helper, 2, 1); }, "another detector");
}

void
ArraysStartWhereAnyRegisterCan(Case& t)
{
    std::vector<Perceptron::Values> arrays;
    for (size_t size = 1; size < 20; ++size)
    {
        t.Equal(reinterpret_cast<uintptr_t>(arrays.emplace_back(size).data()) % 64, 0, "offset");
    }
}

Suite g_suite("crn-models",
              {{"no edited byte loads", NoEditedByteLoads},
               {"the cache notices edited code", TheCacheNoticesEditedCode},
               {"a model notices an edited detector", AModelNoticesAnEditedDetector},
               {"arrays start where any register can", ArraysStartWhereAnyRegisterCan}});
} // namespace
} // namespace ns3::crn::test

// SPDX-License-Identifier: GPL-2.0-only

#include "crn-figure.h"

#include "../../helper/sweep/crn-sweep.h"

#include "ns3/crn-error.h"
#include "ns3/crn-network-program.h"

#include "ns3/object-factory.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/uinteger.h"

#include <iomanip>

namespace ns3::crn
{
uint64_t
StudySize::Scale(double full) const
{
    return std::llround(full * scale);
}

Arguments
StudySize::GetArguments(uint32_t run, const Arguments& own) const
{
    Arguments arguments{"--engine=slot",
                        "--allowUnused",
                        Concat("--RngRun=", RngSeedManager::GetRun() + run),
                        Concat("--", MODEL_CACHE, '=', modelCache)};
    for (auto [type, attribute] : {std::pair{"ns3::crn::CbcssFusion", "ExamplesPerSnr"},
                                   {"ns3::crn::TlacAgent", "SourceSlots"}})
    {
        UintegerValue full;
        ObjectFactory(type).Create()->GetAttribute(attribute, full);
        arguments.push_back(Concat("--", type, "::", attribute, '=', Scale(full.Get())));
    }
    arguments.insert(arguments.end(), own.begin(), own.end());
    return arguments;
}

void
Dataset::AddRuns(const StudySize& size, const std::string& series, const Arguments& flags)
{
    for (uint32_t run = 0; run < size.runs; ++run)
    {
        jobs.emplace_back([series, arguments = size.GetArguments(run, flags)] {
            std::ostringstream unread;
            return std::vector{
                Row().Set("series", series).Append(RunNetworkProgram(arguments, unread))};
        });
    }
}

Curve
Dataset::Get(const std::string& series, const std::string& x, const std::string& y) const
{
    return {Select(rows, "series", series), x, y};
}

void
Dataset::Draw(Plot& plot,
              const std::string& series,
              const std::string& x,
              const std::string& y) const
{
    const auto own = Select(rows, "series", series);
    const std::string theory = y + "_theory";
    const bool hasTheory = own.at(0).Has(theory) && !own[0].GetText(theory).empty();
    if (hasTheory)
    {
        std::vector<Row> line;
        for (const Curve::Point& point : Curve(own, x, theory).points)
        {
            line.emplace_back().Set(x, point.x).Set(theory, point.values[0]);
        }
        plot.Add(series, Plot::LINE, line, x, theory);
    }
    DrawCurve(plot, series, hasTheory ? Plot::POINTS : Plot::JOINED, {own, x, y});
}

void
DrawCurve(Plot& plot, const std::string& label, Plot::Style style, const Curve& curve)
{
    plot.Add(label, style, curve.ToRows(), curve.xColumn, curve.yColumn);
}

FigureId::FigureId(const char* ownName)
    : name(ownName)
{
}

FigureId::FigureId(int paperNumber, int figureNumber)
    : name(Concat("paper", paperNumber, "-fig", std::setfill('0'), std::setw(2), figureNumber)),
      paper(paperNumber),
      number(figureNumber)
{
}
} // namespace ns3::crn

// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-plot.h"

#include "crn-gnuplot-script.h"
#include "crn-process-pool.h"

#include "ns3/crn-error.h"
#include "ns3/crn-file.h"

#include <cmath>
#include <cstring>
#include <filesystem>
#include <set>
#include <spawn.h>
#include <sys/wait.h>

extern char** environ; // NOLINT(readability-redundant-declaration): no header has it on macOS

namespace ns3::crn
{
namespace
{
std::string
Tabulate(const std::vector<Plot>& panels)
{
    std::vector<Row> rows;
    for (const Plot& panel : panels)
    {
        for (const Plot::Series& series : panel.series)
        {
            for (const Plot::Point& point : series.points)
            {
                Row& row = rows.emplace_back();
                if (panels.size() > 1)
                {
                    row.Set("panel", panel.title.empty() ? panel.yLabel : panel.title);
                }
                row.Set("series", series.label).Set(series.xColumn, point.xText);
                row.Set(series.yColumn, point.y);
                if (!std::isnan(point.ci95))
                {
                    row.Set(series.yColumn + "_ci95", point.ci95);
                }
                if (!std::isnan(point.low))
                {
                    row.Set(series.yColumn + "_low", point.low);
                    row.Set(series.yColumn + "_high", point.high);
                }
            }
        }
    }
    return ToCsv(rows);
}

/// In a child process. Returns a row if gnuplot drew, and none if it is not installed.
std::vector<Row>
RunGnuplot(const std::string& folder, std::string script)
{
    std::filesystem::current_path(folder);
    std::string program = "gnuplot";
    std::string noStartupFile = "-d";
    char* arguments[] = {program.data(), noStartupFile.data(), script.data(), nullptr};
    pid_t pid = 0;
    int error = posix_spawnp(&pid, arguments[0], nullptr, nullptr, arguments, environ);
    if (error == ENOENT)
    {
        return {};
    }
    if (error != 0)
    {
        Fail(std::strerror(error));
    }
    if (int status = 0; waitpid(pid, &status, 0) < 0 || status != 0)
    {
        std::_Exit(1); // so that the pool reports what gnuplot printed
    }
    return {Row()};
}
} // namespace

Plot::Plot(std::string xAxis, std::string yAxis, std::string heading)
    : xLabel(std::move(xAxis)),
      yLabel(std::move(yAxis)),
      title(std::move(heading))
{
}

Plot&
Plot::Add(const std::string& label,
          Style style,
          const std::vector<Row>& rows,
          const std::string& x,
          const std::string& y)
{
    Series added{label, style, x, y, {}};
    for (const Row& row : rows)
    {
        auto beside = [&](const char* suffix) {
            return row.Has(y + suffix) ? row.GetNumber(y + suffix) : NAN;
        };
        added.points.push_back({row.GetText(x),
                                row.GetNumber(x),
                                row.GetNumber(y),
                                beside("_ci95"),
                                beside("_low"),
                                beside("_high")});
    }
    series.push_back(std::move(added));
    return *this;
}

std::vector<std::string>
Plot::GetCategories() const
{
    bool named = false;
    for (const Series& one : series)
    {
        for (const Point& point : one.points)
        {
            named = named || one.style == BARS || std::isnan(point.x);
        }
    }
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (size_t i = 0; named && i < series.size(); ++i)
    {
        for (const Point& point : series[i].points)
        {
            if (seen.insert(point.xText).second)
            {
                names.push_back(point.xText);
            }
        }
    }
    return names;
}

bool
WritePlots(const std::vector<Plot>& panels,
           const std::string& folder,
           const std::string& name,
           const PlotLayout& layout)
{
    if (panels.empty() || layout.columns == 0)
    {
        Fail(name, ": a figure needs at least one panel and one column");
    }
    const std::string stem = folder + '/' + name;
    auto removeDrawings = [&] {
        std::filesystem::remove(stem + ".svg");
        std::filesystem::remove(stem + ".pdf");
    };
    const std::string script = ToGnuplotScript(panels, name, layout);
    if (Concat(std::ifstream(stem + ".gp").rdbuf()) != script)
    {
        removeDrawings(); // an old one must not stand beside new data
    }
    WriteFile(stem + ".csv", Tabulate(panels));
    WriteFile(stem + ".gp", script);
    bool drawn = false;
    ProcessPool().Run(
        "drawing",
        1,
        [&](size_t) { return RunGnuplot(folder, "./" + name + ".gp"); },
        [&](size_t, const JobResult& result) {
            if (!result.error.empty())
            {
                removeDrawings();
                Fail(stem, ".gp: gnuplot failed: ", result.error);
            }
            drawn = !result.rows.empty();
        });
    return drawn;
}
} // namespace ns3::crn

// SPDX-License-Identifier: GPL-2.0-only

#include "crn-figure-page.h"

#include "ns3/crn-error.h"

#include <boost/algorithm/string/replace.hpp>

namespace ns3::crn
{
namespace
{
constexpr const char* HEAD = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>crn: figures and claims</title>
<style>
body { font: 16px/1.45 sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em; color: #222; overflow-wrap: break-word }
h2 { margin-top: 2.2em; font-size: 1.25em }
img { display: block; max-width: 100%; margin: auto }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .3em .6em; border-top: 1px solid #ddd }
mark { padding: 0 .4em; border-radius: .3em; white-space: nowrap; background: #e6e6e6 }
.holds { background: #a9d7f5 } .holds-where-resolved { background: #dbeefa }
.holds-in-part { background: #fbe6b3 } .fails { background: #f5b88a }
</style>
<h1>Figures and claims</h1>
<p>The first paper is <cite>Learning Frameworks for Cooperative Spectrum Sensing and
Energy-Efficient Data Protection in Cognitive Radio Networks</cite>. The second is
<cite>Energy-Efficient Cooperative Spectrum Sensing Using Machine Learning Algorithm</cite>.
Claims are in our words, and the bounds that stand for "about" or "almost" are ours.
<p>A point confirms a claim if its whole interval is within the bounds, and contradicts it if the
whole interval is outside. A claim's intervals are widened to hold together with 95% confidence.
A claim <b>holds</b> if all points confirm it, <b>holds where resolved</b> if some do and none
contradicts it, <b>holds in part</b> if there are both, <b>fails</b> if some contradict it and none
confirms it, and is otherwise <b>undecided</b>. <a href="claims.csv">claims.csv</a> has every point.
)";

std::string
Escape(std::string text)
{
    for (auto [plain, entity] :
         {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    {
        boost::replace_all(text, plain, entity);
    }
    return text;
}

size_t
CountGaps(const Figure& figure)
{
    size_t gaps = 0;
    for (const Plot& panel : figure.panels)
    {
        for (const Plot::Series& series : panel.series)
        {
            for (const Plot::Point& point : series.points)
            {
                gaps += std::isnan(point.y);
            }
        }
    }
    return gaps;
}
} // namespace

void
FigurePage::Add(const FigureRecipe& recipe, const Figure& figure, bool drawn)
{
    const FigureId& id = recipe.id;
    const std::string name = Escape(id.name);
    const std::string source =
        Concat(id.paper == 1 ? "First" : "Second", " paper, Figure ", id.number, ": ");
    const std::string title = (id.IsOurs() ? "" : source) + Escape(recipe.title);
    std::string marks;
    std::string claims;
    for (const Claim& claim : figure.claims)
    {
        const std::string verdict = claim.GetVerdict();
        const std::string mark = Concat("<mark class=",
                                        boost::replace_all_copy(verdict, " ", "-"),
                                        '>',
                                        verdict,
                                        "</mark> ");
        marks += mark;
        claims += Concat("<tr><td>",
                         Escape(claim.GetStatement()),
                         "<td>",
                         Escape(claim.Describe()),
                         "<td>",
                         mark,
                         '\n');
    }
    m_contents += Concat("<tr><td><a href=\"#", name, "\">", title, "</a><td>", marks, '\n');

    m_sections += Concat("<h2 id=\"", name, "\">", title, "</h2>\n");
    m_sections += drawn ? Concat("<img src=\"", name, ".svg\" alt=\"", title, "\">\n") : "";
    m_sections += "<p>" + Escape(figure.method);
    if (size_t gaps = CountGaps(figure); gaps > 0)
    {
        m_sections += Concat(" Points left out as undefined: ", gaps, '.');
    }
    for (std::string type : {"csv", "gp", "svg", "pdf"})
    {
        if (drawn || type == "csv" || type == "gp")
        {
            m_sections += Concat(" <a href=\"", name, '.', type, "\">", type, "</a>");
        }
    }
    if (!claims.empty())
    {
        m_sections += Concat("\n<table>\n<tr><th>",
                             id.IsOurs() ? "Our" : "The paper's",
                             " claim<th>What we measure<th>Verdict\n",
                             claims,
                             "</table>");
    }
    m_sections += '\n';
}

std::string
FigurePage::ToHtml(const std::vector<std::string>& remarks) const
{
    std::string page = HEAD;
    for (const std::string& remark : remarks)
    {
        page += "<p>" + Escape(remark) + '\n';
    }
    return Concat(page,
                  "<table>\n<tr><th>Figure<th>Its claims\n",
                  m_contents,
                  "</table>\n",
                  m_sections,
                  "</html>\n");
}
} // namespace ns3::crn

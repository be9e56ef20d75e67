// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FIGURE_PAGE_H
#define CRN_FIGURE_PAGE_H

#include "crn-figure.h"

namespace ns3::crn
{
/// The text of index.html, which shows the figures that stand beside it with their claims.
class FigurePage
{
  public:
    /// @param remarks paragraphs of plain text for the top of the page
    std::string ToHtml(const std::vector<std::string>& remarks) const;

    void Add(const FigureRecipe& recipe, const Figure& figure, bool drawn);

  private:
    std::string m_contents;
    std::string m_sections;
};
} // namespace ns3::crn

#endif // CRN_FIGURE_PAGE_H

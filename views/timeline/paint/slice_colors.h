#pragma once

#include "model/store/rank_file.h"
#include "views/session/highlight.h"
#include "views/session/user_state.h"
#include "views/widgets/theme.h"

namespace rankline {

/// Colours slices by the user's rules, else their `cname`, else the theme.
class SliceColors {
public:
    /// Slices that `found` does not find are dimmed.
    SliceColors(const Theme& theme, const QList<ColorRule>& rules, SearchFilter found = {});

    struct Style {
        QRgb fill = 0;
        bool isDefault = false; ///< neither a rule, the trace nor a search has changed it
    };

    QColor color(const Label& label) const;
    /// The index of the rule that colours it, if any.
    std::optional<int> ruleFor(const Label& label) const;
    /// Remembered by id, for painting. A label that is not loaded yet is grey.
    Style style(const Block<Label>& labels, LabelId id);

    /// Of the slice, or the run of slices, that lies in `range`.
    Style style(const Block<Label>& labels, LabelId id, int rank, TimeRange range);

private:
    Style ownStyle(const Label& label) const;

    Theme m_theme;
    QList<ColorRule> m_rules;
    SearchFilter m_found;
    std::map<Block<Label>, std::vector<Style>> m_styles;
    decltype(m_styles)::value_type* m_recent = nullptr;
};

} // namespace rankline

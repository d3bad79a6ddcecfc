#include "views/timeline/paint/name_painter.h"

#include "model/base/text.h"

namespace rankline {
namespace {

/// Lower rows and narrower slices hold no word.
constexpr double lowestNamedRow = 12;
constexpr double narrowestNamedSlice = 22;
/// With less room, a name that has to be cut is down to a few letters that tell nothing.
constexpr double leastRoomToCut = 44;

class NamePainter {
public:
    NamePainter(QPainter& painter, const PathDrawing* path, TimelineStyle& style)
        : m_painter(painter), m_path(path), m_style(style)
    {
    }

    /// Returns what it wrote for the slice itself, which may be nothing.
    QString paint(StripInk& ink, const Box& box, const Label& label)
    {
        const Track& track = *ink.strip().track;
        const Collective* call = label.role == Role::Collective ? callAt(*track.rank, box.range) : nullptr;
        const Caption caption = call ? callCaption(*call) : m_style.caption(label);
        // In a breakdown the colour tells more than the beginning of a name.
        const bool mayCut = track.content != Track::Content::Overlap;

        StripInk::Columns wait;
        StripInk::Columns rest;
        const auto keepWider = [](StripInk::Columns& widest, int left, int right) {
            if (right - left > widest.second - widest.first)
                widest = {left, right};
        };
        int left = box.left;
        for (const auto& [from, to] : ink.waitsIn(box)) {
            keepWider(rest, std::exchange(left, to), from);
            keepWider(wait, from, to);
        }
        keepWider(rest, left, box.right);
        const QRectF restRect = ink.rectOf(rest.first, rest.second);
        if (wait.first == wait.second)
            return write(track, restRect, ink.fillOf(box), caption, mayCut);

        // The name goes on the transfer, or with the waiting where that takes nearly all of the call.
        QString written = write(track, restRect, ink.fillOf(box), caption, false);
        const QString waiting = Text::tr("waiting");
        const bool namesCall = written.isEmpty() && label.role == Role::Collective;
        const Caption ofWait =
            namesCall ? Caption{caption.text + u" · "_s + waiting, caption.brief} : Caption{waiting, waiting};
        write(track, ink.rectOf(wait.first, wait.second), ink.waitingFillOf(box), ofWait, namesCall);
        return written;
    }

private:
    const Caption& callCaption(const Collective& call)
    {
        const auto [known, isNew] =
            m_calls.try_emplace({call.kind().isEmpty() ? call.name() : call.kind(), call.bytes(), call.peer()});
        if (isNew)
            known->second = captionOf(call);
        return known->second;
    }

    /// Narrows `rect` to its widest part that is all on the path or all off it. True if that is off it.
    bool narrowToOneSideOfVeil(const Track& track, QRectF& rect) const
    {
        const auto own = m_path->tracks.find(&track);
        if (own == m_path->tracks.end())
            return true;
        const QRectF whole = std::exchange(rect, QRectF());
        bool isVeiled = true;
        const auto consider = [&](double left, double right, bool isOffPath) {
            left = std::max(left, whole.left());
            right = std::min(right, whole.right());
            if (right - left > rect.width()) {
                rect = {left, whole.top(), right - left, whole.height()};
                isVeiled = isOffPath;
            }
        };
        const std::vector<PathDrawing::Stretch>& work = own->second.work;
        double left = whole.left();
        auto stretch = std::ranges::partition_point(work, [&](const auto& s) { return s.right <= whole.left(); });
        for (; stretch != work.end() && stretch->left < whole.right(); ++stretch) {
            consider(std::exchange(left, stretch->right), stretch->left, true);
            consider(stretch->left, stretch->right, false);
        }
        consider(left, whole.right(), true);
        return isVeiled;
    }

    QString write(const Track& track, QRectF rect, QRgb fillColor, const Caption& caption, bool mayCut)
    {
        if (m_path && narrowToOneSideOfVeil(track, rect))
            fillColor = veiled(fillColor, m_style.theme);
        const QRectF room = rect.adjusted(3, 0, -2, 0);
        const QString& text = m_style.text.width(caption.text) <= room.width() ? caption.text : caption.brief;
        const bool fits = m_style.text.width(text) <= room.width();
        if (!fits && (!mayCut || room.width() < leastRoomToCut))
            return {};
        m_style.text.draw(m_painter, room, text, textColorOn(fillColor));
        return fits ? text : QString();
    }

    /// What has faded into the background gets a quiet name, but one that can still be read.
    QRgb textColorOn(QRgb fillColor)
    {
        const auto [known, isNew] = m_textColors.try_emplace(fillColor);
        if (isNew) {
            const QRgb quiet = blend(m_style.theme.mutedText.rgb(), m_style.theme.text.rgb(), 0.3);
            const bool hasFaded = contrastRatio(fillColor, m_style.theme.background.rgb()) < 1.5;
            known->second = hasFaded && contrastRatio(quiet, fillColor) >= 4.5 ? quiet : labelColorOn(fillColor);
        }
        return known->second;
    }

    QPainter& m_painter;
    const PathDrawing* m_path;
    TimelineStyle& m_style;
    std::map<QRgb, QRgb> m_textColors;
    std::map<std::tuple<QString, std::int64_t, int>, Caption> m_calls;
};

} // namespace

void paintNames(QPainter& painter, std::span<StripInk> strips, const PathDrawing* path, TimelineStyle& style,
                std::vector<ShortenedName>* shortened)
{
    NamePainter names(painter, path, style);
    for (StripInk& ink : strips) {
        const QRectF column = ink.rectOf(0, 1);
        if (ink.strip().showsInstants || column.height() < lowestNamedRow)
            continue;
        for (const Box& box : ink.strip().boxes) {
            const bool isWide = box.count == 1 && (box.right - box.left) * column.width() >= narrowestNamedSlice;
            const Label* label = isWide ? ink.labelOf(box) : nullptr;
            if (label && names.paint(ink, box, *label) != label->name && shortened)
                shortened->push_back({ink.rectOf(box.left, box.right), label->name});
        }
    }
}

} // namespace rankline

#include "model/import/formats/common/slice_names.h"

#include "model/base/per_thread.h"
#include "model/import/formats/common/captions.h"

#include <QHash>

namespace rankline {

QStringList namesOf(const Label& label)
{
    const auto find = [&label] {
        const Caption caption = captionOf(label);
        QStringList names{label.name, caption.text, caption.brief};
        names.erase(std::unique(names.begin(), names.end()), names.end());
        return names;
    };
    // These are translated, and quickly made.
    if (label.role == Role::Step || label.role == Role::NotOverlapped)
        return find();

    // A caption takes several regular expressions, and all ranks of a job repeat the same names.
    constexpr qsizetype mostKnownNames = 20'000;
    struct KnownNames : QHash<std::pair<QString, int>, QStringList> {};
    auto& known = perThread<KnownNames>();
    if (known.size() >= mostKnownNames)
        known.clear();
    QStringList& names = known[{label.name, int(label.role)}];
    if (names.isEmpty())
        names = find();
    return names;
}

QStringList captionsOf(const Collective& call)
{
    const Caption caption = captionOf(call);
    return {caption.text, caption.brief};
}

} // namespace rankline

#include "model/import/formats/xplane/xplane_format.h"

#include "model/import/formats/chrome/chrome_format.h"
#include "model/import/formats/xplane/xplane_reader.h"
#include "model/import/formats/xplane/xplane_schema.h"
#include "model/import/input/byte_stream.h"

#include <QRegularExpression>
#include <QSet>

namespace rankline {
namespace {

const QRegularExpression& xplaneSuffix()
{
    static const auto suffix = namePattern(uR"(\.xplane\.pb(\.gz|\.zst)?$)"_s);
    return suffix;
}

/// The name of the first plane, which may be far longer than `head`.
std::string_view firstXplaneName(const QByteArray& head)
{
    if (!head.startsWith(char(xplane::delimited(xplane::space::planes))))
        return {};
    try {
        const char* at = head.constData() + 1;
        const char* end = head.constData() + head.size();
        protozero::skip_varint(&at, end);
        for (auto plane = xplane::readerOf({at, end}); plane.next(); plane.skip()) {
            if (plane.tag_and_type() == xplane::delimited(xplane::plane::name))
                return xplane::contentOf(plane);
            if (plane.tag_and_type() != xplane::varint(xplane::plane::id))
                break;
        }
    } catch (const protozero::exception&) {
        return {};
    }
    return {};
}

bool isUsableXplane(const QString& path)
{
    try {
        WindowedFile file(path);
        const XplaneSpace space = surveyXplaneSpace(file);
        return space.isWhole &&
               std::ranges::any_of(space.planes, [](const XplanePlane& plane) { return plane.lineCount > 0; });
    } catch (const Error&) {
        return false;
    }
}

} // namespace

Probe XplaneFormat::probe(const Input& input) const
{
    const std::string_view name = firstXplaneName(input.head);
    const bool isKnown = name.starts_with("/host:") || name.starts_with("/device:") || name == "Task Environment";
    return {isKnown || (!name.empty() && expectsTimelineIn(input.path)) ? Content::Timeline : Content::Unknown};
}

bool XplaneFormat::expectsTimelineIn(const QString& fileName) const
{
    return fileName.contains(xplaneSuffix());
}

void XplaneFormat::read(const Source& source, TraceSink& sink, const ReadOptions& options) const
{
    const QString& path = source.path();
    if (ByteStream(path).isCompressed())
        throw Error(Text::tr("a compressed XPlane profile cannot be read directly, so decompress it first"));
    WindowedFile file(path, options.cancel);
    XplaneSpace space = surveyXplaneSpace(file);
    const bool hasDates = readXplaneEvents(path, space, m_dialects, sink, options);

    Outline& outline = sink.outline();
    outline.diagnostics.addAll(space.diagnostics, path);
    // Ranks of one host are taken to share a clock, which times since the start of each session do not.
    if (space.startTime || hasDates) {
        const QString named =
            expectsTimelineIn(path) ? plausibleHost(QFileInfo(path).fileName().remove(xplaneSuffix())) : QString();
        outline.host = space.host.isEmpty() ? named : space.host;
    }
    describeChromeTrace(source, m_dialects, outline);
}

void XplaneLayout::choose(Harvest& harvest, DiagnosticLog& diagnostics) const
{
    static const auto jsonSuffix = namePattern(uR"(\.trace\.json(\.gz|\.zst)?$)"_s);
    QMultiHash<QString, QString> jsonByStem;
    for (const Candidate& candidate : harvest.candidates) {
        if (const QString& path = candidate.source.path(); path.contains(jsonSuffix))
            jsonByStem.insert(QString(path).remove(jsonSuffix), path);
    }
    QSet<QString> leftOut;
    for (Candidate& candidate : harvest.candidates) {
        Source& source = candidate.source;
        if (source.format != XplaneFormat::storedId || !source.path().contains(xplaneSuffix()))
            continue;
        const QString stem = QString(source.path()).remove(xplaneSuffix());
        const QStringList twins = jsonByStem.values(stem);
        // Either form takes the other's place in a workspace by having its home, even if that file is gone.
        source.home = twins.size() == 1 ? twins.front() : stem + u".trace.json.gz"_s;
        if (twins.isEmpty())
            continue;
        if (twins.contains(harvest.chosenFile)) {
            leftOut << source.path();
        } else if (source.path() == harvest.chosenFile || isUsableXplane(source.path())) {
            leftOut += QSet<QString>(twins.begin(), twins.end());
        } else {
            leftOut << source.path();
            diagnostics.add({.problem = Problem::Unreadable,
                             .source = source.path(),
                             .detail = Text::tr("it is cut, damaged or compressed, so the JSON beside it is shown")});
        }
    }
    std::erase_if(harvest.candidates,
                  [&](const Candidate& candidate) { return leftOut.contains(candidate.source.path()); });
}

} // namespace rankline

#include "app/commands/compare_output.h"

#include "app/commands/size_options.h"
#include "model/compare/timeline/shown_pairs.h"
#include "views/report/comparison_report.h"
#include "views/session/save_file.h"

#include <QRegularExpression>

namespace rankline {
namespace {

LineUp parseLineUp(const Invocation& invocation)
{
    LineUp lineUp{.op = invocation.value(u"anchor"_s)};
    if (lineUp.op.isEmpty() && (invocation.has(u"anchor"_s) || invocation.has(u"occurrence"_s)))
        throw UsageError(Text::tr("Name the op to line up on with --anchor NAME."));
    lineUp.occurrence.base = lineUp.occurrence.next = invocation.number(u"occurrence"_s, 1, 1);
    if (invocation.has(u"line-up-step"_s)) {
        const QString text = invocation.value(u"line-up-step"_s);
        const auto match = QRegularExpression(uR"(^(?:([0-9]{1,9}),)?([0-9]{1,9})$)"_s).match(text);
        if (!match.hasMatch()) {
            throw UsageError(fill(
                Text::tr("--line-up-step takes a step, or the base's and the new run's as in 3,5, not \"%1\"."), text));
        }
        if (match.hasCaptured(1))
            lineUp.steps.base = match.captured(1).toInt();
        lineUp.steps.next = match.captured(2).toInt();
    }
    return lineUp;
}

} // namespace

QList<QCommandLineOption> CompareOutput::options()
{
    return QList<QCommandLineOption>{
               {{u"o"_s, u"output"_s},
                Text::tr(
                    "Draw both runs in one timeline as .png, .svg or .pdf, or write the whole comparison as .html."),
                u"FILE"_s},
               {u"line-up-step"_s, Text::tr("Draw this step of the new run, or these of the base and the new run."),
                u"N|N,M"_s},
               {u"anchor"_s,
                Text::tr("Line up the two runs at the start of this op. Give its name, or part of its name."),
                u"NAME"_s},
               {u"occurrence"_s,
                Text::tr("Which occurrence of the --anchor op to use, counting from --line-up-step or else from the "
                         "first compared step."),
                u"K"_s},
               {u"show-ranks"_s, Text::tr("Draw these ranks, each beside its partner. All are still compared."),
                u"LIST"_s},
               {u"color-by"_s, Text::tr("Colour slices as usual, or by how their time per step changed."),
                u"name|change"_s},
               {u"width"_s, Text::tr("The width of the figure (default 1600, or 1100 in a page)."), u"PIXELS"_s},
               {u"theme"_s, Text::tr("The colours of the figure (default light)."), u"light|dark"_s},
               {u"title"_s, Text::tr("The title (default: both names)."), u"TEXT"_s}} +
           sizeOptions();
}

CompareOutput::CompareOutput(const Invocation& invocation) : m_path(invocation.value(u"output"_s))
{
    if (!invocation.has(u"output"_s)) {
        for (const QCommandLineOption& option : options()) {
            if (const QString name = option.names().last(); invocation.has(name))
                throw UsageError(fill(Text::tr("--%1 is for a figure. Name its file with -o."), name));
        }
        return;
    }
    if (!Figure::isFigurePath(m_path) && !isWebPagePath(m_path))
        throw UsageError(Text::tr("Give -o a file that ends in .png, .svg, .pdf or .html"));
    m_request.lineUp = parseLineUp(invocation);
    if (invocation.has(u"show-ranks"_s))
        m_shownRanks = parseRanks(invocation.value(u"show-ranks"_s));
    m_request.colorsByChange = invocation.choice(u"color-by"_s, {u"name"_s, u"change"_s}) == 1;
    m_request.size = parseFigureSize(invocation, isWebPagePath(m_path) ? reportFigureWidth : FigureSize().width);
    m_request.isDark = invocation.choice(u"theme"_s, {u"light"_s, u"dark"_s}) == 1;
    m_request.title = invocation.value(u"title"_s);
    startPainting();
}

void CompareOutput::write(const Comparison& comparison) const
{
    PairedFigureRequest request = m_request;
    if (m_shownRanks)
        request.ranks = pairsWithRanks(comparison, *m_shownRanks);
    if (isWebPagePath(m_path))
        saveFile(nullptr, m_path, [&] { return htmlComparison(comparison, {}, request).toUtf8(); });
    else
        pairedFigure(comparison, request)->save(m_path);
}

} // namespace rankline

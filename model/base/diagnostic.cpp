#include "model/base/diagnostic.h"

#include "model/base/text.h"

#include <array>

namespace rankline {
namespace {

struct ProblemText {
    Problem problem;
    Severity severity;
    const char* code;
    const char* message; ///< {count} and {detail} are filled in
};

// clang-format off
constexpr auto problemTexts = std::to_array<ProblemText>({
    {Problem::Unreadable, Severity::Error, "unreadable", QT_TRANSLATE_NOOP("rankline::Text",
        "This source cannot be read: {detail}. It was left out.")},
    {Problem::EmptyFile, Severity::Error, "empty-file", QT_TRANSLATE_NOOP("rankline::Text",
        "The file is empty and was left out. Its job probably ended before the profiler wrote it; see that rank's log.")},
    {Problem::NotATrace, Severity::Note, "not-a-trace", QT_TRANSLATE_NOOP("rankline::Text",
        "This file holds no trace events and was skipped. Files like it: {count}.")},
    {Problem::FrontEndTrace, Severity::Note, "front-end-trace", QT_TRANSLATE_NOOP("rankline::Text",
        "This is the trace of a serving front end, not of a rank, and was skipped. Open the file by itself to see it.")},
    {Problem::UnparsedData, Severity::Warning, "unparsed-data", QT_TRANSLATE_NOOP("rankline::Text",
        "The folder holds raw profiler data that was never parsed, so it has no timeline. Parse it on a machine with CANN, then open it again: {detail}")},
    {Problem::SummariesOnly, Severity::Note, "summaries-only", QT_TRANSLATE_NOOP("rankline::Text",
        "There is no timeline file, so only the collectives and kernels of the summaries are shown. Add trace_view.json or the profiler's database to see the host.")},
    {Problem::BadSideFile, Severity::Warning, "bad-side-file", QT_TRANSLATE_NOOP("rankline::Text",
        "This file could not be read in full ({detail}), so facts from it may be missing. Copy it again from the job.")},
    {Problem::NotImported, Severity::Error, "not-imported", QT_TRANSLATE_NOOP("rankline::Text",
        "The workspace has no usable file for this source ({detail}), and the source is gone. Import it again where the profile is.")},
    {Problem::EarlierImport, Severity::Warning, "earlier-import", QT_TRANSLATE_NOOP("rankline::Text",
        "This rank was kept from an earlier import, while the profile has changed since. It may belong to another run than the others. Open the profile itself to see what it holds now.")},
    {Problem::NotAFile, Severity::Warning, "not-a-file", QT_TRANSLATE_NOOP("rankline::Text",
        "This is a pipe, a device or a link that leads nowhere, and was left out. Save the trace as a file.")},
    {Problem::DamagedArchive, Severity::Warning, "damaged-archive", QT_TRANSLATE_NOOP("rankline::Text",
        "The archive is cut or damaged ({detail}). What could be unpacked was read, so ranks may be missing. Copy it again if you can.")},
    {Problem::EncryptedArchive, Severity::Error, "encrypted-archive", QT_TRANSLATE_NOOP("rankline::Text",
        "Members that are encrypted: {count}. They were left out. Unpack the archive with its password, and open the folder.")},
    {Problem::NestedArchive, Severity::Warning, "nested-archive", QT_TRANSLATE_NOOP("rankline::Text",
        "This is an archive inside an archive, and was left out. Unpack the outer one, and open the folder.")},
    {Problem::NoProfileInArchive, Severity::Note, "no-profile-in-archive", QT_TRANSLATE_NOOP("rankline::Text",
        "This archive holds no timeline and was skipped.")},
    {Problem::DuplicateLeftOut, Severity::Note, "duplicate", QT_TRANSLATE_NOOP("rankline::Text",
        "This file holds ranks that are also in other files, and each rank is counted only once. To see this file, open it on its own.")},
    {Problem::CallLog, Severity::Note, "call-log", QT_TRANSLATE_NOOP("rankline::Text",
        "A flight recorder's dump says when each call was enqueued and whether it finished, but not when it ran. A call is drawn until the next one, or until it was seen to have finished. Record a profile to measure times.")},
    {Problem::NoHistory, Severity::Warning, "no-history", QT_TRANSLATE_NOOP("rankline::Text",
        "This snapshot has no history, so its peak and any failed request are unknown. Only the state at the dump is shown. Record the history before the model is built.")},
    {Problem::PartOfHistory, Severity::Note, "part-of-history", QT_TRANSLATE_NOOP("rankline::Text",
        "This snapshot's history starts when {detail} was already allocated. Earlier peaks and failed allocations are unknown, and steps are counted from the start of the history.")},
    {Problem::HistoryWithoutTimes, Severity::Note, "history-without-times", QT_TRANSLATE_NOOP("rankline::Text",
        "This snapshot records the order of its events but not their times. The timeline draws them a microsecond apart.")},
    {Problem::WholeGraphs, Severity::Warning, "whole-graphs", QT_TRANSLATE_NOOP("rankline::Text",
        "Graph launches that were traced as a whole: {count}. The kernels and collectives inside them are hidden, and all their time counts as computing. Record with --cuda-graph-trace=node to see them.")},
    {Problem::NoPayloads, Severity::Note, "no-payloads", QT_TRANSLATE_NOOP("rankline::Text",
        "This export lacks the sizes and communicators of its collectives, so bandwidth is unknown. Export it again: {detail}")},
    {Problem::ProfilerComplaint, Severity::Warning, "profiler-complaint", QT_TRANSLATE_NOOP("rankline::Text",
        "The profiler reported trouble, so events may be missing: {detail}")},
    {Problem::LostRecords, Severity::Warning, "lost-records", QT_TRANSLATE_NOOP("rankline::Text",
        "Part of the file is damaged and was left out ({detail}). All that is whole was kept. Copy or export it again if you can.")},
    {Problem::CutFile, Severity::Warning, "cut-file", QT_TRANSLATE_NOOP("rankline::Text",
        "The file is cut short. Every whole event before the cut was kept. The job may have crashed, or the copy is incomplete.")},
    {Problem::OpenArray, Severity::Note, "open-array", QT_TRANSLATE_NOOP("rankline::Text",
        "The event list has no closing bracket, which the format allows. If device lanes are missing, the export stopped early; run it again.")},
    {Problem::DamagedCompression, Severity::Warning, "damaged-compression", QT_TRANSLATE_NOOP("rankline::Text",
        "The compressed data is cut or damaged. What could be unpacked was read. Copy the file again if you can.")},
    {Problem::StrayComma, Severity::Warning, "stray-comma", QT_TRANSLATE_NOOP("rankline::Text",
        "Stray commas: {count}. They were ignored and nothing was lost.")},
    {Problem::MissingComma, Severity::Warning, "missing-comma", QT_TRANSLATE_NOOP("rankline::Text",
        "Missing commas: {count}. They were put in and nothing was lost.")},
    {Problem::RawQuote, Severity::Warning, "raw-quote", QT_TRANSLATE_NOOP("rankline::Text",
        "Strings with unescaped quotes: {count}. The quotes were kept as text. A newer profiler escapes them.")},
    {Problem::RawBackslash, Severity::Warning, "raw-backslash", QT_TRANSLATE_NOOP("rankline::Text",
        "Strings with unescaped backslashes: {count}. The backslashes were kept as text. A newer profiler escapes them.")},
    {Problem::ControlByte, Severity::Warning, "control-byte", QT_TRANSLATE_NOOP("rankline::Text",
        "Strings with raw line feeds or control bytes: {count}. They were kept and are shown as symbols.")},
    {Problem::InvalidText, Severity::Warning, "invalid-utf8", QT_TRANSLATE_NOOP("rankline::Text",
        "Strings that are not valid UTF-8: {count}. The bad bytes became replacement characters. If the file has another encoding, save it as UTF-8.")},
    {Problem::BareWord, Severity::Warning, "bare-word", QT_TRANSLATE_NOOP("rankline::Text",
        "Values that are not JSON, such as inf or N/A: {count}. They were kept as text.")},
    {Problem::MissingValue, Severity::Warning, "missing-value", QT_TRANSLATE_NOOP("rankline::Text",
        "Keys without a value: {count}. They were given null and the rest of each event was kept.")},
    {Problem::BrokenKey, Severity::Warning, "broken-key", QT_TRANSLATE_NOOP("rankline::Text",
        "Keys with a missing quote: {count}. The quotes were put in and nothing was lost.")},
    {Problem::TornEvent, Severity::Warning, "torn-event", QT_TRANSLATE_NOOP("rankline::Text",
        "Stretches that are no whole event: {count}. Reading resumed at the next whole event. Two processes may have written this file; give each its own.")},
    {Problem::DamagedHeader, Severity::Warning, "damaged-header", QT_TRANSLATE_NOOP("rankline::Text",
        "Text before or after the event list is damaged and was skipped. Check the rank number and the clock, which are recorded there.")},
    {Problem::Leftovers, Severity::Warning, "leftovers", QT_TRANSLATE_NOOP("rankline::Text",
        "There is more text after the end of the trace, and it was ignored. The file was probably written over a longer one.")},
    {Problem::ImpossibleTime, Severity::Warning, "impossible-time", QT_TRANSLATE_NOOP("rankline::Text",
        "Events with a missing or impossible time: {count} ({detail}). They were set aside, so the time range is the real one.")},
    {Problem::BadDuration, Severity::Warning, "bad-duration", QT_TRANSLATE_NOOP("rankline::Text",
        "Slices with a negative or missing duration: {count} ({detail}). They are shown at their start with no length.")},
    {Problem::UnclosedBegin, Severity::Warning, "unclosed-begin", QT_TRANSLATE_NOOP("rankline::Text",
        "Slices that begin and never end: {count} ({detail}). They are drawn to the end of the trace, so their real length is unknown.")},
    {Problem::UnmatchedEnd, Severity::Warning, "unmatched-end", QT_TRANSLATE_NOOP("rankline::Text",
        "End events without a begin: {count}. They were set aside; their slices probably began before the recording.")},
    {Problem::UnsupportedEvent, Severity::Note, "unsupported-event", QT_TRANSLATE_NOOP("rankline::Text",
        "Events of a kind that has no place on a timeline: {count} (phase {detail}). They were skipped.")},
    {Problem::BadCounterValue, Severity::Note, "bad-counter-value", QT_TRANSLATE_NOOP("rankline::Text",
        "Counter values that are no finite number: {count} ({detail}). They were set aside to keep the scale.")},
    {Problem::CrossingSlices, Severity::Note, "crossing-slices", QT_TRANSLATE_NOOP("rankline::Text",
        "Slices that overlap another without nesting in it: {count} ({detail}). Each moved down a row with its recorded times.")},
    {Problem::SuspectDuration, Severity::Note, "suspect-duration", QT_TRANSLATE_NOOP("rankline::Text",
        "Kernels that cover several later ones on their stream: {count} ({detail}). They are shown as recorded, but their end may have been stamped late.")},
    {Problem::BackwardFlow, Severity::Note, "backward-flow", QT_TRANSLATE_NOOP("rankline::Text",
        "Arrows that end before they start: {count}. They were kept; host and device clocks differ by at least {detail}.")},
    {Problem::NoEvents, Severity::Warning, "no-events", QT_TRANSLATE_NOOP("rankline::Text",
        "The trace holds no slices. Check that the profiler's schedule reached its active steps.")},
    {Problem::NoDeviceWork, Severity::Note, "no-device-work", QT_TRANSLATE_NOOP("rankline::Text",
        "No device work was recorded ({detail}). If you expected kernels, enable the NPU or CUDA activity and record steps that run the model.")},
    {Problem::NoCollectives, Severity::Note, "no-collectives", QT_TRANSLATE_NOOP("rankline::Text",
        "No collectives were recorded ({detail}), so this rank cannot be aligned automatically. If the job has several ranks, record a stretch in which they communicate.")},
    {Problem::DeviceRecordsStop, Severity::Warning, "device-records-stop", QT_TRANSLATE_NOOP("rankline::Text",
        "The host goes on launching, but the device's records stop ({detail}). The profiler's buffer was probably full, so the device only seems idle from there. Record fewer steps, or enlarge the buffer.")},
    {Problem::NoStepRange, Severity::Warning, "no-step-range", QT_TRANSLATE_NOOP("rankline::Text",
        "No range of this rank is named {detail}, so it keeps the steps that were recorded.")},
    {Problem::DeviceMismatch, Severity::Note, "device-mismatch", QT_TRANSLATE_NOOP("rankline::Text",
        "This file names another device than the events do ({detail}). Old releases write 0 or the rank there. Lanes and metrics follow the events.")},
    {Problem::SummaryMismatch, Severity::Warning, "summary-mismatch", QT_TRANSLATE_NOOP("rankline::Text",
        "Ops whose duration differs between the timeline and this file by over 1% and 10 µs: {count} ({detail}). Every view uses the timeline.")},
    {Problem::MissingRanks, Severity::Warning, "missing-ranks", QT_TRANSLATE_NOOP("rankline::Text",
        "Ranks of the job that are not here: {detail}. The others are shown, but the slow one may be among the missing. Add their files, or see their logs.")},
    {Problem::SingleRank, Severity::Note, "single-rank", QT_TRANSLATE_NOOP("rankline::Text",
        "This is one rank of a larger job. Open the folder that also holds ranks {detail} to compare them.")},
    {Problem::EndsEarly, Severity::Warning, "ends-early", QT_TRANSLATE_NOOP("rankline::Text",
        "This rank's recording ends well before that of most others ({detail}). It may have crashed or timed out; see its log.")},
    {Problem::SeveralCaptures, Severity::Note, "several-captures", QT_TRANSLATE_NOOP("rankline::Text",
        "The profile holds {count} captures, and this answer is for “{detail}”. The newest is the default; choose another in the toolbar or with --capture.")},
    {Problem::Replicas, Severity::Note, "replicas", QT_TRANSLATE_NOOP("rankline::Text",
        "Replicas that wrote the same rank numbers at the same time: {count}. Each is a capture of its own.")},
    {Problem::UncertainReplicas, Severity::Warning, "uncertain-replicas", QT_TRANSLATE_NOOP("rankline::Text",
        "Nothing tells which replica ranks {detail} belong to, so this capture may mix replicas and its waits may be wrong. Give each replica its own folder.")},
    {Problem::IdenticalRanks, Severity::Warning, "identical-ranks", QT_TRANSLATE_NOOP("rankline::Text",
        "Ranks {detail} hold the same events at the same times, so their files are probably copies of one.")},
    {Problem::RecordedApart, Severity::Warning, "recorded-apart", QT_TRANSLATE_NOOP("rankline::Text",
        "According to its clock, this rank was recorded at a different time than all the others ({detail}). Either its host's clock is wrong, or its file comes from a different run.")},
    {Problem::OtherRun, Severity::Warning, "other-run", QT_TRANSLATE_NOOP("rankline::Text",
        "This rank seems to come from a different run: it was recorded at a different time than the others ({detail}), and the end times of its collectives agree less well with theirs. It is not used to align clocks or measure waiting.")},
    {Problem::CounterShift, Severity::Note, "counter-shift", QT_TRANSLATE_NOOP("rankline::Text",
        "This rank numbers its collectives differently from its peers ({detail}), which happens when ranks run different numbers of warm-up calls. The collectives were matched by content and timing instead.")},
    {Problem::AmbiguousMatch, Severity::Warning, "ambiguous-match", QT_TRANSLATE_NOOP("rankline::Text",
        "Several ways to match this rank's collectives fit about equally well ({detail}), so they were left unmatched. Record step markers, align on an anchor, or choose among the candidate offsets that the alignment lists.")},
    {Problem::UnmatchedCollectives, Severity::Note, "unmatched-collectives", QT_TRANSLATE_NOOP("rankline::Text",
        "Collectives without a counterpart on another rank: {count} ({detail}). They play no part in alignment or blame. The ranks probably recorded different steps.")},
    {Problem::UnrelatedCalls, Severity::Warning, "unrelated-calls", QT_TRANSLATE_NOOP("rankline::Text",
        "This rank's collectives do not correspond to those of its peers ({detail}), so they are not used to align clocks or measure waiting. The files may come from different runs, or hold only a sample of the calls.")},
    {Problem::UnknownCommunication, Severity::Warning, "unknown-communication", QT_TRANSLATE_NOOP("rankline::Text",
        "A kernel that counts as computing seems to wait for other ranks, since its ends coincide while its starts vary: {detail}. To treat it as communication, right-click it or name it with --communication GLOB.")},
    {Problem::ClockJump, Severity::Warning, "clock-jump", QT_TRANSLATE_NOOP("rankline::Text",
        "A clock jumped during the recording ({detail}). Automatic alignment follows it, but a slice that spans a jump has a false recorded length, and slices near one may be misplaced. Let the time service slew the clock instead.")},
});
// clang-format on

const ProblemText& textOf(Problem problem)
{
    return problemTexts.at(
        std::size_t(std::ranges::find(problemTexts, problem, &ProblemText::problem) - problemTexts.begin()));
}

} // namespace

Severity Diagnostic::severity() const
{
    return textOf(problem).severity;
}

QString Diagnostic::code() const
{
    return toText(textOf(problem).code);
}

QString Diagnostic::message() const
{
    QString text = Text::tr(textOf(problem).message).replace(u"{count}"_s, toText(count));
    text.replace(u"{detail}"_s, detail.isEmpty() ? Text::tr("none") : detail);
    if (problem == Problem::SummariesOnly && !detail.isEmpty())
        text += u' ' + detail;
    return offset ? text + u' ' + fill(Text::tr("First at byte %1."), *offset) : text;
}

void sortGravestFirst(std::vector<Diagnostic>& diagnostics)
{
    for (const Severity severity : {Severity::Warning, Severity::Error})
        std::stable_partition(diagnostics.begin(), diagnostics.end(),
                              [&](const Diagnostic& one) { return one.severity() == severity; });
}

QString severityName(Severity severity)
{
    switch (severity) {
    case Severity::Note:
        return u"note"_s;
    case Severity::Warning:
        return u"warning"_s;
    case Severity::Error:
        return u"error"_s;
    }
    return {};
}

std::optional<Problem> problemWithCode(const QString& code)
{
    for (const ProblemText& text : problemTexts) {
        if (code == QLatin1StringView(text.code))
            return text.problem;
    }
    return std::nullopt;
}

void DiagnosticLog::add(const Diagnostic& diagnostic)
{
    constexpr qsizetype listedCharacters = 300;
    for (Diagnostic& known : m_entries) {
        if (known.problem != diagnostic.problem || known.source != diagnostic.source)
            continue;
        known.count += diagnostic.count;
        if (known.detail.size() < listedCharacters && !known.detail.contains(diagnostic.detail)) {
            if (!known.detail.isEmpty())
                known.detail += u", "_s;
            known.detail += diagnostic.detail;
            if (known.detail.size() >= listedCharacters)
                known.detail += u", …"_s;
        }
        return;
    }
    m_entries.push_back(diagnostic);
}

void DiagnosticLog::addAll(const DiagnosticLog& other, const QString& source)
{
    for (Diagnostic diagnostic : other.m_entries) {
        if (diagnostic.source.isEmpty())
            diagnostic.source = source;
        add(diagnostic);
    }
}

} // namespace rankline

#pragma once

#include "model/ingest/sink/interner.h"
#include "model/ingest/sink/roles.h"

namespace rankline {

enum class Phase : std::uint8_t {
    // These have an EventId and arguments.
    Slice, ///< `value` is the duration
    Begin,
    End,
    AsyncBegin, ///< `value` pairs them
    AsyncEnd,
    Instant,
    // These stand alone.
    Counter,   ///< `value` holds the bits of a double
    FlowStart, ///< `value` is the flow's key
    FlowStep,
    FlowEnd,
    FlowEndAtNextSlice,
    // These add to the slice or begin just before them.
    FlowOut,
    FlowIn,
    Correlation, ///< `value` is an id that a launch shares with its device work
    Connection,
    Enqueue,
    Dequeue,
    CollectiveFacts, ///< `value` indexes the facts
    EndArguments,    ///< `value` is the EventId of the end; only the builder writes it
};

struct RawEvent {
    Phase phase = Phase::Slice;
    std::uint32_t thread = 0;
    LabelId label = 0;
    Time time = 0;
    std::int64_t value = 0;
};

struct Metadata {
    enum class Kind { ProcessName, ProcessLabel, ProcessOrder, ThreadName, ThreadOrder };
    Kind kind = Kind::ProcessName;
    std::uint32_t thread = 0;
    std::string value;
};

/// What any reader hands to the rank builder. One batch is filled, merged and cleared many times; its labels and
/// threads stay, so that a name is classified once.
class EventBatch {
public:
    std::uint32_t thread(std::string_view pid, std::string_view tid);
    /// For a counter, `category` is its unit.
    LabelId label(std::string_view name, std::string_view category = {}, std::string_view colorName = {},
                  std::string_view taskType = {});
    Role role(LabelId label) const { return m_roles[label]; }
    std::string_view name(LabelId label) const { return m_labels.field(label, 0); }

    /// `arguments` is a JSON object or empty.
    void addWithArguments(const RawEvent& event, std::string_view arguments);
    void add(const RawEvent& event) { m_events.push_back(event); }
    void addCounter(std::uint32_t thread, LabelId series, Time time, double value);
    /// Adds to the latest slice.
    void annotate(Phase phase, std::int64_t value, LabelId category = 0);
    void annotate(CollectiveFacts facts);
    void addMetadata(Metadata::Kind kind, std::uint32_t thread, std::string_view value);
    void report(Problem problem, std::string_view detail, std::optional<Time> time = {});

    std::size_t size() const { return m_events.size(); }
    /// Compresses the arguments. Readers call it on their own threads, before the batch waits for its turn.
    void seal();
    void clear();

private:
    friend class RankBuilder;

    Interner m_threads;
    Interner m_labels;
    std::vector<Role> m_roles;
    /// The builder's ids for this batch's threads and labels.
    std::vector<std::uint32_t> m_builderThreads;
    std::vector<LabelId> m_builderLabels;
    std::string m_key;
    std::string m_lastThreadKey;
    std::uint32_t m_lastThread = 0;

    std::vector<RawEvent> m_events;
    std::vector<Metadata> m_metadata;
    std::vector<CollectiveFacts> m_facts;
    std::string m_arguments;
    QByteArray m_packedArguments;
    DiagnosticLog m_diagnostics;
};

/// One key for an id within a scope, such as a flow's category.
std::int64_t keyOf(std::string_view scope, std::string_view id);

} // namespace rankline

#include "model/import/ingest/sink/event_batch.h"

#include "model/base/text.h"
#include "model/store/codec.h"

namespace rankline {

std::string_view EventBatch::joined(std::initializer_list<std::string_view> fields)
{
    std::size_t size = 0;
    for (const std::string_view field : fields)
        size += field.size() + 1;
    if (m_key.size() < size)
        m_key.resize(size);
    char* out = m_key.data();
    for (const std::string_view field : fields) {
        out = std::copy(field.begin(), field.end(), out);
        *out++ = Interner::separator;
    }
    return {m_key.data(), size - 1};
}

std::uint32_t EventBatch::thread(std::string_view pid, std::string_view tid)
{
    if (const std::string_view key = joined({pid, tid}); key != m_lastThreadKey) {
        m_lastThread = m_threads.intern(key);
        m_lastThreadKey = m_threads.text(m_lastThread);
    }
    return m_lastThread;
}

LabelId EventBatch::intern(const LabelKey& key)
{
    return m_labels.intern(joined({key.name, key.category, key.colorName, key.variant}));
}

void EventBatch::addWithArguments(const RawEvent& event, std::string_view arguments)
{
    m_events.push_back(event);
    m_arguments.append(arguments).push_back('\0');
}

void EventBatch::addCounter(std::uint32_t thread, LabelId series, Time time, double value)
{
    if (std::isfinite(value))
        add({Phase::Counter, thread, series, time, std::bit_cast<std::int64_t>(value)});
    else
        report(Problem::BadCounterValue, name(series), time);
}

void EventBatch::addMemory(std::uint32_t thread, MemoryEvent event)
{
    event.lane = int(thread);
    m_memory.push_back(event);
}

void EventBatch::annotate(Phase phase, std::int64_t value, std::optional<LabelId> link)
{
    const RawEvent& latest = m_events.back();
    add({phase, latest.thread, link.value_or(latest.label), 0, value});
}

void EventBatch::annotate(Phase phase, CallFacts facts)
{
    annotate(phase, std::ssize(m_facts));
    m_facts.push_back(std::move(facts));
}

void EventBatch::addMetadata(Metadata::Kind kind, std::uint32_t thread, std::string_view value)
{
    m_metadata.push_back({kind, thread, std::string(value)});
}

void EventBatch::report(Problem problem, std::string_view detail, std::optional<Time> time)
{
    m_diagnostics.add({.problem = problem, .detail = toText(detail).left(80), .time = time});
}

void EventBatch::seal()
{
    if (!m_arguments.empty())
        m_packedArguments = compress(m_arguments, Effort::Least);
}

void EventBatch::clear()
{
    constexpr std::size_t mostLabels = 50'000; // where every name is unique, remembering them gains nothing
    if (m_labels.size() > mostLabels) {
        m_labels = {};
        m_meanings.clear();
        m_links.clear();
        m_stagedLabels.clear();
    }
    m_events.clear();
    m_metadata.clear();
    m_facts.clear();
    m_memory.clear();
    m_arguments.clear();
    m_packedArguments.clear();
    m_diagnostics.clear();
}

std::int64_t keyOf(std::string_view scope, std::string_view id)
{
    std::uint64_t hash = 0xcbf29ce484222325; // FNV-1a, which is 64 bits wide on every platform
    for (const std::string_view text : {scope, std::string_view(&Interner::separator, 1), id}) {
        for (const char c : text)
            hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    }
    return static_cast<std::int64_t>(hash);
}

} // namespace rankline

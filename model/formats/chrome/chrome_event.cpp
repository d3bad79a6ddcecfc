#include "model/formats/chrome/chrome_event.h"

#include "model/base/json.h"
#include "model/base/text.h"

#include <charconv>

namespace rankline {
namespace {

template <class Number>
Number numberOr(std::string_view text, Number fallback)
{
    Number number{};
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    return result.ec == std::errc() && result.ptr == text.data() + text.size() ? number : fallback;
}

double realOf(std::string_view text)
{
    return numberOr(text, std::numeric_limits<double>::quiet_NaN());
}

std::string keyText(RawKey key)
{
    const char* end = key.text;
    while (*end != '"')
        end += *end == '\\' ? 2 : 1;
    const std::string_view text(key.text, end);
    return text.find('\\') == std::string_view::npos ? std::string(text)
                                                     : jsonText({key.text - 1, end + 1}).toStdString();
}

/// Gloo records only its input's shape, as in [[8, 128]].
std::int64_t elementsOfShape(std::string_view shapes)
{
    const std::vector<JsonMember> inputs = jsonMembers(shapes);
    if (inputs.empty())
        return -1;
    double elements = 1;
    for (const JsonMember& extent : jsonMembers(inputs.front().value))
        elements *= realOf(extent.value);
    return elements >= 0 && elements < 1e18 ? std::int64_t(elements) : -1;
}

CollectiveFacts collectiveFactsOf(const ChromeEvent& event)
{
    CollectiveFacts facts{toText(event.argument("Collective name")), toText(event.argument("Process Group Name")),
                          toText(event.argument("Process Group Ranks"))};
    facts.elements =
        numberOr<std::int64_t>(event.argument("In msg nelems"), numberOr<std::int64_t>(event.argument("count"), -1));
    if (facts.elements < 0)
        facts.elements = elementsOfShape(event.argument("Input Dims"));
    facts.sequence = numberOr<std::int64_t>(event.argument("Seq"), -1);
    facts.peer = numberOr(event.argument("Dst Rank"), numberOr(event.argument("Src Rank"), -1));
    return facts;
}

class EventInterpreter {
public:
    EventInterpreter(const ChromeEvent& event, EventBatch& batch) : m_event(event), m_batch(batch) {}

    void add()
    {
        const char phase = m_event.phase.size() == 1 ? m_event.phase.front() : '?';
        if (phase == 'M')
            return addMetadata();
        if (m_event.phase.empty() && m_event.name.empty() && m_event.ts.empty() && m_event.pid.empty() &&
            m_event.argumentsText.empty())
            return; // XLA closes its list with an empty object
        if (std::string_view("XBEbeSFniIRTpCstf").find(phase) == std::string_view::npos)
            return m_batch.report(Problem::UnsupportedEvent, m_event.phase.empty() ? "?" : m_event.phase);
        const std::optional<Time> time = parseMicroseconds(m_event.ts);
        if (!time)
            return setAside(m_event.ts);
        m_time = *time;
        switch (phase) {
        case 'X':
            return addComplete();
        case 'B':
            return addSlice(Phase::Begin, 0);
        case 'E':
            return addSlice(Phase::End, 0);
        case 'b':
        case 'S':
            return addSlice(Phase::AsyncBegin, asyncKey());
        case 'e':
        case 'F':
            return addSlice(Phase::AsyncEnd, asyncKey());
        case 'C':
            return addCounters();
        case 's':
            return addFlowEnd(Phase::FlowStart);
        case 't':
            return addFlowEnd(Phase::FlowStep);
        case 'f':
            return addFlowEnd(m_event.bindingPoint == "e" ? Phase::FlowEnd : Phase::FlowEndAtNextSlice);
        default:
            return addInstant();
        }
    }

private:
    std::uint32_t thread() { return m_batch.thread(m_event.pid, m_event.tid.data() ? m_event.tid : m_event.pid); }

    void setAside(std::string_view stamp)
    {
        m_batch.report(Problem::ImpossibleTime, std::string(m_event.name.substr(0, 40)).append(" @ ").append(stamp));
    }

    void addComplete()
    {
        std::optional<Time> duration = parseMicroseconds(m_event.dur);
        if (!duration && isJsonNumber(m_event.dur) && !m_event.dur.starts_with('-'))
            return setAside(m_event.dur);
        if (duration.value_or(-1) < 0) {
            m_batch.report(Problem::BadDuration, m_event.name, m_time);
            duration = 0;
        }
        addSlice(Phase::Slice, *duration);
    }

    void addSlice(Phase phase, std::int64_t value)
    {
        const std::string_view taskType = m_event.category.empty() ? m_event.argument("Task Type") : std::string_view();
        const LabelId label = m_batch.label(m_event.name, m_event.category, m_event.colorName, taskType);
        m_batch.addWithArguments({phase, thread(), label, m_time, value}, m_event.argumentsText);
        if (phase != Phase::End && phase != Phase::AsyncEnd)
            addLinks(m_batch.role(label));
    }

    void addLinks(Role role)
    {
        if (!m_event.bindId.empty()) {
            const LabelId category = m_batch.label(m_event.category);
            if (m_event.flowIn == "true")
                m_batch.annotate(Phase::FlowIn, keyOf("bind_id", m_event.bindId), category);
            if (m_event.flowOut == "true")
                m_batch.annotate(Phase::FlowOut, keyOf("bind_id", m_event.bindId), category);
        }
        if (role == Role::PythonFrame || role == Role::HostOp)
            return;
        if (role == Role::Collective)
            m_batch.annotate(collectiveFactsOf(m_event));
        const auto link = [&](Phase phase, std::string_view id) {
            constexpr std::int64_t none = 4294967295;
            if (const auto number = numberOr<std::int64_t>(id, -1); number >= 0 && number != none)
                m_batch.annotate(phase, number);
        };
        if (m_event.category.ends_with("queue"))
            link(m_event.category == "enqueue" ? Phase::Enqueue : Phase::Dequeue, m_event.argument("correlation_id"));
        else if (m_event.category.empty())
            link(Phase::Connection, m_event.argument("connection_id"));
        else
            link(Phase::Correlation, m_event.argument("correlation"));
    }

    std::int64_t asyncKey() const
    {
        std::string scope = std::string(m_event.category).append(1, Interner::separator).append(m_event.scope);
        const std::vector<JsonMember> id2 = jsonMembers(m_event.id2);
        if (id2.empty())
            return keyOf(scope, m_event.id);
        if (id2.front().key == u"local")
            scope.append(1, Interner::separator).append(m_event.pid);
        return keyOf(scope, jsonText(id2.front().value).toStdString());
    }

    void addFlowEnd(Phase phase)
    {
        m_batch.add({phase, thread(), m_batch.label(m_event.category.empty() ? m_event.name : m_event.category), m_time,
                     keyOf(m_event.category, m_event.id.empty() ? m_event.id2 : m_event.id)});
    }

    void addInstant()
    {
        const LabelId label = m_batch.label(m_event.name, m_event.category, m_event.colorName);
        const std::uint32_t lane = m_event.reach == "g" ? m_batch.thread({}, {}) : thread();
        m_batch.addWithArguments({Phase::Instant, lane, label, m_time, 0}, m_event.argumentsText);
        if (m_event.name == "[memory]")
            addKinetoMemory();
    }

    void addKinetoMemory()
    {
        const bool isHost = m_event.argument("Device Type") == "0";
        const std::string device =
            isHost ? "Host memory " : std::string("Device ").append(m_event.argument("Device Id")).append(" memory ");
        const std::uint32_t process = m_batch.thread(m_event.pid, {});
        const auto sample = [&](const char* series, std::string_view bytes) {
            if (!bytes.empty())
                m_batch.addCounter(process, m_batch.label(device + series, "B"), m_time, realOf(bytes));
        };
        sample("allocated", m_event.argument("Total Allocated"));
        if (!isHost)
            sample("reserved", m_event.argument("Total Reserved"));
    }

    void addCounters()
    {
        std::string counter(m_event.name);
        for (const std::string_view selector : {m_event.id, m_event.argument("acc_id")}) {
            if (!selector.empty())
                counter.append(" [").append(selector).append("]");
        }
        const std::uint32_t process = m_batch.thread(m_event.pid, {});
        for (const ChromeEvent::Argument& argument : m_event.arguments) {
            if (argument.key.is("acc_id"))
                continue;
            // msprof puts the unit in the key: "MHz", "KB", "Read(MB/s)".
            std::string series = keyText(argument.key);
            std::string unit;
            if (series == "MHz" || series == "KB") {
                unit = std::exchange(series, {});
            } else if (const std::size_t open = series.find('('); open != std::string::npos && series.ends_with(')')) {
                unit = series.substr(open + 1, series.size() - open - 2);
                series.resize(open);
            }
            const bool addsNothing = series == "value" || m_event.name.ends_with(series);
            m_batch.addCounter(
                process, m_batch.label(addsNothing ? counter : std::string(counter).append(" ").append(series), unit),
                m_time, realOf(argument.value));
        }
    }

    void addMetadata()
    {
        using Kind = Metadata::Kind;
        if (m_event.name == "process_name")
            m_batch.addMetadata(Kind::ProcessName, thread(), m_event.argument("name"));
        else if (m_event.name == "process_labels")
            m_batch.addMetadata(Kind::ProcessLabel, thread(), m_event.argument("labels"));
        else if (m_event.name == "process_sort_index")
            m_batch.addMetadata(Kind::ProcessOrder, thread(), m_event.argument("sort_index"));
        else if (m_event.name == "thread_name")
            m_batch.addMetadata(Kind::ThreadName, thread(), m_event.argument("name"));
        else if (m_event.name == "thread_sort_index")
            m_batch.addMetadata(Kind::ThreadOrder, thread(), m_event.argument("sort_index"));
    }

    const ChromeEvent& m_event;
    EventBatch& m_batch;
    Time m_time = 0;
};

} // namespace

void addChromeEvent(const ChromeEvent& event, EventBatch& batch)
{
    EventInterpreter(event, batch).add();
}

} // namespace rankline

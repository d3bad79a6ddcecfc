#include "model/store/collective.h"

#include "model/store/file_format.h"

#include <QHash>

#include <numeric>
#include <unordered_map>
#include <utility>

namespace rankline {
namespace {

struct CallTypeHash {
    std::size_t operator()(const CallType& type) const
    {
        return qHashMulti(0, type.name, type.group, type.peer, qint64(type.elements), qint64(type.bytes));
    }
};

/// A name that counts its calls would make each a type of its own.
CallType typeOfCall(const CallDescription& call)
{
    CallType type{call.name, -1, call.kind, call.group, call.lane, call.peer, call.elements, call.bytes};
    if (call.counter >= 0) {
        const QString digits = QString::number(call.counter);
        type.counterAt = int(type.name.indexOf(digits));
        if (type.counterAt >= 0)
            type.name.remove(type.counterAt, digits.size());
    }
    return type;
}

} // namespace

template <class Number>
CallColumn::CallColumn(std::span<const StoredCall> calls, Number StoredCall::*member) : m_absent(StoredCall().*member)
{
    const auto fill = [&]<class Cell>(std::vector<Cell>& cells) {
        cells.reserve(calls.size());
        for (const StoredCall& call : calls)
            cells.push_back(Cell(call.*member));
    };
    const auto isAbsent = [this](Number value) { return value == m_absent; };
    const auto isNarrow = [](Number value) { return std::in_range<std::int32_t>(value); };
    if (std::ranges::all_of(calls, isAbsent, member))
        return;
    if (std::ranges::all_of(calls, isNarrow, member))
        fill(m_narrow);
    else
        fill(m_wide);
}

QString Collective::name() const
{
    QString text = m_type->name;
    return m_type->counterAt < 0 ? text : text.insert(m_type->counterAt, QString::number(counter()));
}

CallList::CallList(std::span<const CallDescription> calls)
{
    std::unordered_map<CallType, std::uint32_t, CallTypeHash> numbers;
    std::vector<CallType> types;
    std::vector<StoredCall> packed;
    packed.reserve(calls.size());
    for (const CallDescription& call : calls) {
        const auto [known, isNew] = numbers.try_emplace(typeOfCall(call), std::uint32_t(types.size()));
        if (isNew)
            types.push_back(known->first);
        packed.push_back({call.range, call.slice, known->second, call.step, call.sequence, call.counter,
                          call.awaitedPeer, call.awaited});
    }
    *this = CallList(types, packed.size(), [&] { return std::move(packed); });
    unpack();
}

CallList::CallList(std::span<const CallType> types, std::size_t count, std::function<std::vector<StoredCall>()> read)
    : m_list(std::make_shared<Collective::List>())
{
    Collective::List* list = m_list.get();
    list->count = count;
    list->read = std::move(read);
    list->types.reserve(types.size());
    for (const CallType& one : types) {
        const bool isSend = one.kind == u"send";
        const bool isReceive = one.kind == u"recv";
        const bool isPointToPoint = isSend || isReceive || one.kind.endsWith(u"sendrecv");
        const bool isRooted =
            one.kind == u"broadcast" || one.kind == u"reduce" || one.kind == u"gather" || one.kind == u"scatter";
        list->types.push_back({one, list, isSend, isReceive, isPointToPoint, !isPointToPoint && !isRooted});
    }
}

void CallList::unpack() const
{
    Collective::List* list = m_list.get();
    if (!list)
        return;
    const std::lock_guard lock(list->unpacking);
    if (list->isUnpacked)
        return;
    const std::vector<StoredCall> calls = list->read();
    if (calls.size() != list->count)
        rejectContradiction();
    list->calls = std::vector<Collective>(calls.size());
    for (std::size_t n = 0; n < calls.size(); ++n) {
        if (calls[n].type >= list->types.size())
            rejectContradiction();
        Collective& call = list->calls[n];
        call.range = calls[n].range;
        call.slice = calls[n].slice;
        call.step = calls[n].step;
        call.m_type = &list->types[calls[n].type];
    }
    list->sequences = CallColumn(calls, &StoredCall::sequence);
    list->counters = CallColumn(calls, &StoredCall::counter);
    list->awaitedPeers = CallColumn(calls, &StoredCall::awaitedPeer);
    list->awaitedTimes = CallColumn(calls, &StoredCall::awaited);
    list->read = {};
    list->isUnpacked = true;
}

const Collective& CallList::at(std::size_t index) const
{
    unpack();
    return m_list->calls.at(index);
}

const Collective* CallList::find(SliceId slice) const
{
    if (empty())
        return nullptr;
    const Collective* calls = begin();
    const auto sliceOf = [calls](std::uint32_t index) { return calls[index].slice; };
    std::vector<std::uint32_t>& bySlice = m_list->bySlice;
    std::call_once(m_list->isIndexed, [&] {
        bySlice.resize(size());
        std::iota(bySlice.begin(), bySlice.end(), 0U);
        std::ranges::stable_sort(bySlice, {}, sliceOf);
    });
    const auto found = std::ranges::lower_bound(bySlice, slice, {}, sliceOf);
    return found != bySlice.end() && sliceOf(*found) == slice ? &(*this)[*found] : nullptr;
}

std::vector<StoredCall> CallList::stored() const
{
    std::vector<StoredCall> calls;
    calls.reserve(size());
    for (const Collective& call : *this)
        calls.push_back({call.range, call.slice, std::uint32_t(call.typeIndex()), call.step, call.sequence(),
                         call.counter(), call.awaitedPeer(), call.awaited()});
    return calls;
}

} // namespace rankline

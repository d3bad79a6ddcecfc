#pragma once

#include "model/store/records.h"

#include <QString>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

// A large job has tens of millions of calls in memory, so each takes 32 bytes, and shares the rest with its like.

namespace rankline {

/// All about one call of a collective or point-to-point op, while it is imported.
struct CallDescription {
    SliceId slice = 0;
    TimeRange range;
    QString name;
    QString kind; ///< "allreduce", "send", "recv", ...
    int group = 0;
    std::int64_t elements = -1;
    std::int64_t sequence = -1; ///< a recorded count that is equal on all members
    std::int64_t counter = -1;  ///< a count in the op's name, which need not be
    int peer = -1;
    int step = noStep;
    std::int64_t bytes = -1; ///< of its whole array; -1 where unknown
    int lane = 0;
    int awaitedPeer = -1;   ///< the rank that its longest recorded wait was for
    Time awaited = 0;       ///< the length of that wait
    bool mayBeHalf = false; ///< its library can send in one kernel, and receive in a later one of the same name

    bool isSend() const { return kind == u"send"; }
    bool isReceive() const { return kind == u"recv"; }
};

/// What many calls of a rank have in common.
struct CallType {
    QString name;       ///< without the counter
    int counterAt = -1; ///< where that stands in the name
    QString kind;
    int group = 0;
    int lane = 0;
    int peer = -1;
    std::int64_t elements = -1;
    std::int64_t bytes = -1;

    bool operator==(const CallType&) const = default;
};

/// The rest of a call, as a block holds it.
struct StoredCall {
    TimeRange range;
    SliceId slice = 0;
    std::uint32_t type = 0;
    int step = noStep;
    std::int64_t sequence = -1;
    std::int64_t counter = -1;
    int awaitedPeer = -1;
    Time awaited = 0;

    using Columns = std::array<std::int64_t, 9>;
    static constexpr unsigned deltaColumns = 0b1110101;
    Columns toColumns() const
    {
        return {range.start, range.end - range.start, slice, type, step, sequence, counter, awaitedPeer, awaited};
    }
    static StoredCall fromColumns(const Columns& c)
    {
        return {{c[0], c[0] + c[1]}, SliceId(c[2]), std::uint32_t(c[3]), int(c[4]), c[5], c[6], int(c[7]), c[8]};
    }
};

/// One member of StoredCall for a list of calls. It takes no room where the profiler records none, and 32 bits a call
/// where all values fit.
class CallColumn {
public:
    CallColumn() = default;
    template <class Number>
    CallColumn(std::span<const StoredCall> calls, Number StoredCall::*member);

    std::int64_t operator[](std::size_t call) const
    {
        if (!m_narrow.empty())
            return m_narrow[call];
        return m_wide.empty() ? m_absent : m_wide[call];
    }

private:
    std::int64_t m_absent = 0;
    std::vector<std::int32_t> m_narrow;
    std::vector<std::int64_t> m_wide;
};

/// One call, with the members of CallDescription. It knows them by its place in a CallList, so it cannot be copied.
class Collective {
public:
    TimeRange range;
    SliceId slice = 0;
    int step = noStep;

    Collective() = default;
    Q_DISABLE_COPY_MOVE(Collective)

    QString name() const;
    const QString& kind() const { return m_type->kind; }
    int group() const { return m_type->group; }
    int lane() const { return m_type->lane; }
    int peer() const { return m_type->peer; }
    std::int64_t elements() const { return m_type->elements; }
    std::int64_t bytes() const { return m_type->bytes; }
    std::int64_t sequence() const { return m_type->list->sequences[index()]; }
    std::int64_t counter() const { return m_type->list->counters[index()]; }
    int awaitedPeer() const { return int(m_type->list->awaitedPeers[index()]); }
    Time awaited() const { return m_type->list->awaitedTimes[index()]; }

    bool isSend() const { return m_type->isSend; }
    bool isReceive() const { return m_type->isReceive; }
    bool isPointToPoint() const { return m_type->isPointToPoint; }
    /// Whether all members leave the op together, which rooted and point-to-point ops need not.
    bool endsTogether() const { return m_type->endsTogether; }

    /// Among the calls of its rank.
    std::size_t index() const { return std::size_t(this - m_type->list->calls.data()); }
    /// Below CallList::typeCount(), and equal for calls that differ only in what StoredCall holds.
    std::size_t typeIndex() const { return std::size_t(m_type - m_type->list->types.data()); }

private:
    friend class CallList;
    struct List;

    struct ListedType : CallType {
        const List* list = nullptr;
        bool isSend = false;
        bool isReceive = false;
        bool isPointToPoint = false;
        bool endsTogether = true;
    };

    struct List {
        std::size_t count = 0;
        std::vector<ListedType> types;
        std::atomic<bool> isUnpacked = false;
        std::mutex unpacking;
        std::function<std::vector<StoredCall>()> read; ///< until it is unpacked into the members below
        std::vector<Collective> calls;
        CallColumn sequences;
        CallColumn counters;
        CallColumn awaitedPeers;
        CallColumn awaitedTimes;
        std::once_flag isIndexed;
        std::vector<std::uint32_t> bySlice;
    };

    const ListedType* m_type = nullptr;
};

/// The calls of one rank, by start. Copies share them, and any thread may read them.
class CallList {
public:
    CallList() = default;
    explicit CallList(std::span<const CallDescription> calls);
    /// `read` gives the `count` calls when the first is asked for. An answer from the cache needs none.
    CallList(std::span<const CallType> types, std::size_t count, std::function<std::vector<StoredCall>()> read);

    /// The members that give a call do this by themselves. It throws Error if the stored calls are damaged.
    void unpack() const;

    const Collective* begin() const
    {
        if (m_list && !m_list->isUnpacked.load(std::memory_order_acquire))
            unpack();
        return m_list ? m_list->calls.data() : nullptr;
    }
    const Collective* end() const { return begin() + size(); }
    std::size_t size() const { return m_list ? m_list->count : 0; }
    bool empty() const { return size() == 0; }
    const Collective& operator[](std::size_t index) const { return begin()[index]; }
    const Collective& at(std::size_t index) const;
    const Collective& front() const { return (*this)[0]; }
    const Collective& back() const { return (*this)[size() - 1]; }
    /// Null for a slice that is no call. The first use builds an index.
    const Collective* find(SliceId slice) const;

    std::size_t typeCount() const { return m_list ? m_list->types.size() : 0; }
    const CallType& type(std::size_t index) const { return m_list->types[index]; }
    std::vector<StoredCall> stored() const;

private:
    std::shared_ptr<Collective::List> m_list;
};

} // namespace rankline

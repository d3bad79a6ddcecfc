#pragma once

#include "model/import/ingest/staging/staging.h"

#include <functional>
#include <mutex>

namespace rankline {

/// 2^64 divided by the golden ratio. Multiplying by it spreads neighbouring numbers over all 64 bits.
constexpr std::uint64_t flowKeySpread = 0x9e3779b97f4a7c15;

/// One end of a flow or link, with the slice that it lies on.
struct FlowEnd {
    std::int64_t key = 0;
    Time time = 0;
    SliceId slice = noSlice;
    std::uint32_t order = 0; ///< in the file
    LabelId category = 0;
    Phase phase = Phase::FlowStart;
    bool isOnHost = false;
    Role role = Role::Other;

    using Columns = std::array<std::int64_t, 6>;
    static constexpr unsigned deltaColumns = 0b1110;
    Columns toColumns() const
    {
        return {key, time, slice, order, category, int(phase) | int(role) << 5 | int(isOnHost) << 10};
    }
    static FlowEnd fromColumns(const Columns& c)
    {
        return {c[0],
                c[1],
                SliceId(c[2]),
                std::uint32_t(c[3]),
                LabelId(c[4]),
                Phase(c[5] & 31),
                c[5] >> 10 != 0,
                Role(c[5] >> 5 & 31)};
    }
};

/// Joins the ends of a rank's flows, and infers from shared ids the links that were not recorded.
class FlowBinder {
public:
    /// Sees each link from the host to a collective on the device.
    using LaunchObserver = std::function<void(const FlowEnd& launch, const FlowEnd& work)>;

    explicit FlowBinder(SpillFile& spill) : m_spill(spill) {}

    /// May be called from several threads.
    void add(std::span<const FlowEnd> ends);
    /// The flows by source.
    std::vector<Flow> bind(const std::vector<Label>& labels, const LaunchObserver& observer, DiagnosticLog& diagnostics,
                           int threads);

private:
    /// Ends are parted by key and each thread binds a part at a time, which bounds the memory for sorting them.
    static constexpr int partBits = 4;
    static constexpr std::size_t partCount = std::size_t{1} << partBits;

    SpillFile& m_spill;
    std::mutex m_mutex;
    std::array<PackedLog<FlowEnd>, partCount> m_parts;
};

} // namespace rankline

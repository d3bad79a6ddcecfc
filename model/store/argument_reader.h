#pragma once

#include "model/store/rank_file.h"

namespace rankline {

/// Reads the arguments of a rank's slices. It holds on to the latest block, so neighbours cost no look-up.
class ArgumentReader {
public:
    explicit ArgumentReader(const RankFile& file) : m_file(&file) {}

    /// Compact JSON, or nothing for a slice without arguments. It is valid until the next call.
    std::string_view of(const Slice& slice);

private:
    std::string_view ofEvent(EventId event);

    const RankFile* m_file;
    Block<BlockRef> m_index;
    TimeRange m_events; ///< those in m_block
    std::shared_ptr<const ArgumentBlock> m_block;
    std::string m_compact;
    std::string m_merged;
};

} // namespace rankline

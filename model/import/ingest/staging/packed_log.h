#pragma once

#include "model/import/ingest/staging/spill_file.h"
#include "model/store/codec.h"

#include <utility>

namespace rankline {

/// An append-only list of records held as varints, in about a third of their size, and on disk if they are many. It
/// lets a rank of 25 million slices wait until its lanes are laid out, one by one.
template <class Record>
class PackedLog {
public:
    /// `spill` must outlive the log.
    void add(const Record& record, SpillFile& spill)
    {
        constexpr std::size_t longestRecord = columnCount<Record> * longestVarint;
        if (m_chunks.empty() || m_chunks.back().size + longestRecord > m_chunks.back().bytes.size())
            addChunk(spill);
        Chunk& chunk = m_chunks.back();
        char* out = chunk.bytes.data() + chunk.size;
        const typename Record::Columns columns = record.toColumns();
        for (std::size_t column = 0; column < columns.size(); ++column)
            out = putVarint(out, columns[column], isDeltaColumn<Record>(column) ? m_last[column] : 0);
        chunk.size = std::size_t(out - chunk.bytes.data());
        m_last = columns;
        ++m_size;
    }

    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }

    /// Gives the records one by one. A copy goes on by itself. The log must not change meanwhile.
    class Reader {
    public:
        explicit Reader(const PackedLog& log) : m_log(&log) {}

        /// False at the end.
        bool next(Record& record)
        {
            if (m_in == m_chunkEnd) {
                if (m_nextChunk == m_log->m_chunks.size())
                    return false;
                const Chunk& chunk = m_log->m_chunks[m_nextChunk++];
                m_loaded = chunk.spill
                               ? std::make_shared<const std::string>(chunk.spill->read(chunk.position, chunk.size))
                               : nullptr;
                m_in = m_loaded ? m_loaded->data() : chunk.bytes.data();
                m_chunkEnd = m_in + chunk.size;
            }
            for (std::size_t column = 0; column < m_columns.size(); ++column)
                m_columns[column] = takeVarint(m_in, isDeltaColumn<Record>(column) ? m_columns[column] : 0);
            record = Record::fromColumns(m_columns);
            return true;
        }

    private:
        const PackedLog* m_log;
        std::size_t m_nextChunk = 0;
        std::shared_ptr<const std::string> m_loaded;
        const char* m_in = nullptr;
        const char* m_chunkEnd = nullptr;
        typename Record::Columns m_columns{};
    };

    template <class Visitor>
    void forEach(Visitor visit) const
    {
        Record record;
        for (Reader reader(*this); reader.next(record);)
            visit(std::as_const(record));
    }

    /// Empties the log into a vector.
    std::vector<Record> take()
    {
        std::vector<Record> records;
        records.reserve(m_size);
        forEach([&](const Record& record) { records.push_back(record); });
        *this = {};
        return records;
    }

private:
    struct Chunk {
        std::vector<char> bytes;
        std::size_t size = 0;
        SpillFile* spill = nullptr; ///< in place of `bytes`
        qint64 position = 0;
    };

    void addChunk(SpillFile& spill)
    {
        constexpr std::size_t largestChunk = 1 << 16;
        const std::size_t before = m_chunks.empty() ? 128 : m_chunks.back().bytes.size();
        std::vector<char> bytes;
        if (before == largestChunk && spill.isWorthSpilling(before)) {
            Chunk& full = m_chunks.back();
            full.position = spill.write({full.bytes.data(), full.size});
            full.spill = &spill;
            bytes.swap(full.bytes);
        }
        bytes.resize(std::min(2 * before, largestChunk));
        m_chunks.push_back({std::move(bytes)});
    }

    std::vector<Chunk> m_chunks;
    typename Record::Columns m_last{};
    std::size_t m_size = 0;
};

} // namespace rankline

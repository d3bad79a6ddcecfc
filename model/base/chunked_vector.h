#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

namespace rankline {

/// A vector that grows without a copy, and so without a peak of twice its size. It indexes faster than std::deque.
template <class Value>
class ChunkedVector {
public:
    std::size_t size() const { return m_size; }
    Value& operator[](std::size_t index) { return (*m_chunks[index / chunkSize])[index % chunkSize]; }
    const Value& operator[](std::size_t index) const { return (*m_chunks[index / chunkSize])[index % chunkSize]; }

    /// New values are zero.
    void growTo(std::size_t size)
    {
        while (m_chunks.size() * chunkSize < size)
            m_chunks.push_back(std::make_unique<std::array<Value, chunkSize>>());
        m_size = std::max(m_size, size);
    }
    void append(Value value)
    {
        growTo(m_size + 1);
        (*this)[m_size - 1] = value;
    }

private:
    static constexpr std::size_t chunkSize = 4096;

    std::vector<std::unique_ptr<std::array<Value, chunkSize>>> m_chunks;
    std::size_t m_size = 0;
};

} // namespace rankline

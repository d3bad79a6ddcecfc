#pragma once

#include <algorithm>
#include <utility>

namespace rankline {

/// As std::partition_point, as an index. It looks around `hint` first and leaves the answer there, which is quick where
/// the questions come nearly in order.
template <class Values, class IsEarly>
std::size_t partitionPointNear(const Values& values, std::size_t& hint, IsEarly isEarly)
{
    constexpr std::size_t reach = 4;
    std::size_t first = std::min(hint, values.size());
    std::size_t last = std::min(first + reach, values.size());
    first -= std::min(first, reach);
    if (first > 0 && !isEarly(values[first - 1]))
        last = std::exchange(first, 0);
    else if (last < values.size() && isEarly(values[last]))
        first = std::exchange(last, values.size());
    return hint = std::size_t(std::partition_point(values.begin() + std::ptrdiff_t(first),
                                                   values.begin() + std::ptrdiff_t(last), isEarly) -
                              values.begin());
}

} // namespace rankline

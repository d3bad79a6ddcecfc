#pragma once

#include "model/base/parallel.h"

#include <algorithm>
#include <bit>

namespace rankline {

/// As std::stable_sort. It sorts parts on up to `threads` threads, and merges them pair by pair.
template <class Values, class Less>
void parallelSort(Values& values, int threads, Less less)
{
    constexpr std::size_t leastPart = 1 << 14; // a smaller one is sorted before another thread has woken
    if (std::is_sorted(values.begin(), values.end(), less))
        return;
    const std::size_t parts =
        std::bit_floor(std::clamp(values.size() / leastPart, std::size_t{1}, std::size_t(threads)));
    const auto edge = [&](std::size_t part) { return values.begin() + std::ptrdiff_t(values.size() * part / parts); };
    parallelFor(parts, threads, [&](std::size_t part) { std::stable_sort(edge(part), edge(part + 1), less); });
    for (std::size_t width = 2; width <= parts; width *= 2) {
        parallelFor(parts / width, threads, [&](std::size_t pair) {
            // Only where the halves overlap, which is little if the values came nearly in order.
            const auto middle = edge(pair * width + width / 2);
            std::inplace_merge(std::upper_bound(edge(pair * width), middle, *middle, less), middle,
                               std::lower_bound(middle, edge((pair + 1) * width), *(middle - 1), less), less);
        });
    }
}

} // namespace rankline

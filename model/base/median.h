#pragma once

#include <algorithm>
#include <vector>

namespace rankline {

/// For a normal distribution.
constexpr double sigmasPerMedianDeviation = 1.4826;

/// The upper of the two middle values where their number is even; zero where there is none.
template <class Number>
Number median(std::vector<Number> values)
{
    if (values.empty())
        return {};
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

} // namespace rankline

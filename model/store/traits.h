#pragma once

#include <cstdint>

namespace rankline {

/// What a kernel, a copy, a call or a Python frame does, whichever library it belongs to.
enum class Trait : std::uint8_t {
    // On the device
    Product,
    Convolution,
    Attention,
    Softmax,
    Lookup, ///< of rows, as an embedding does
    PicksToken,
    UsesKeyValueCache,
    OfPrefill,
    OfBackwardPass,
    OfExperts,
    Normalization,
    Optimizer,
    Activation,
    Recurrence,    ///< a scan or a linear attention in place of attention
    RecurrentCell, ///< one time step of an LSTM or its like
    Selection,     ///< sorting, or picking the largest
    Elementwise,   ///< bound by memory, and of a kind that a compiler fuses: also casts, reductions and concatenation
    Fused,         ///< by a compiler, or over many tensors at once
    OverManyTensors,
    FullPrecision,
    UnalignedVariant, ///< the slow variant of a kernel, for operands that are not aligned
    LayoutConversion,
    ChannelsFirst, ///< much slower than its variant for the channels-last layout
    FallbackCore,  ///< it ran on a general-purpose core of the device
    Copy,          ///< or a fill, by the copy engines
    PageableUpload,
    Download,
    // On the host
    BatchedProduct,
    ViewWrapper,  ///< it does next to nothing but call one other operator
    QueuesLaunch, ///< for another thread to make
    GraphLaunch,
    ReadsValue,
    NeedsResultSize, ///< the shape of its result depends on the values
    FreesMemory,
    AllocatesMemory,
    Compiled, ///< a region that a compiler has already fused
    Compiles,
    CompilesAndLaunches,
    LoadsData,
    LoadsInWorkers,
    CollectsGarbage,
    SavesCheckpoint,
    OptimizerStep,
    BackwardNode,
    ForwardOnly, ///< no backward formula calls it
    AccumulatesGradient,
    DataParallelForward,
    CopiesBucket,
    SynchronisedNorm,
    Sleeps, ///< a Python frame that waits, and so does not hold the interpreter's lock
    // A counter
    CoreClock,
};

class Traits {
public:
    bool has(Trait trait) const { return (m_bits >> unsigned(trait) & 1U) != 0; }
    void add(Trait trait) { m_bits |= std::uint64_t{1} << unsigned(trait); }
    void add(Traits other) { m_bits |= other.m_bits; }
    bool empty() const { return m_bits == 0; }

private:
    std::uint64_t m_bits = 0;
};

} // namespace rankline

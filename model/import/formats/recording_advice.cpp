#include "model/import/formats/recording_advice.h"

#include "model/base/text.h"

#include <QFileInfo>

namespace rankline {
namespace {

RecordingAdvice adviceForTorch(Lack lack)
{
    const QString pass = Text::tr("With PyTorch's profiler, pass this to profile():");
    switch (lack) {
    case Lack::Steps:
        return {Text::tr("With PyTorch's profiler, give profile() a schedule, and end each step with:"),
                u"profiler.step()"_s};
    case Lack::Shapes:
        return {pass, u"record_shapes=True"_s};
    case Lack::Sizes:
        return {Text::tr("With PyTorch's profiler, record the host's activity too, and pass this to profile():"),
                u"record_shapes=True"_s};
    case Lack::Allocations:
        return {pass, u"profile_memory=True"_s};
    case Lack::PythonStacks:
        return {pass, u"with_stack=True"_s};
    default:
        return {pass, u"activities=[ProfilerActivity.CPU, ProfilerActivity.CUDA]"_s};
    }
}

RecordingAdvice adviceForAscend(Lack lack)
{
    const QString pass = Text::tr("With torch_npu's profiler, pass this to profile():");
    const QString level = u"experimental_config=_ExperimentalConfig(profiler_level=ProfilerLevel.Level1)"_s;
    switch (lack) {
    case Lack::Steps:
        return {Text::tr("With torch_npu's profiler, give profile() a schedule, and end each step with:"),
                u"profiler.step()"_s};
    case Lack::Shapes:
        return {pass, u"record_shapes=True,\n"_s + level};
    case Lack::Sizes:
    case Lack::Links:
        return {pass, level};
    case Lack::Allocations:
        return {pass, u"profile_memory=True"_s};
    case Lack::PythonStacks:
        return {pass, u"with_stack=True,\nexperimental_config=_ExperimentalConfig(gc_detect_threshold=1)"_s};
    case Lack::Environment:
        return {Text::tr("Open the whole folder that torch_npu's profiler wrote, with profiler_metadata.json.")};
    default:
        return {pass, u"activities=[ProfilerActivity.CPU, ProfilerActivity.NPU]"_s};
    }
}

RecordingAdvice adviceForNsight(Lack lack)
{
    switch (lack) {
    case Lack::Steps:
        return {Text::tr("Trace NVTX with nsys, and put each step into a numbered range:"),
                u"with torch.cuda.nvtx.range(f\"step {step}\"):"_s};
    case Lack::Shapes:
        return {Text::tr("PyTorch's own profiler records them, with:"), u"record_shapes=True"_s};
    case Lack::PythonStacks:
        return {Text::tr("PyTorch's own profiler records them, with:"), u"with_stack=True"_s};
    case Lack::Sizes:
        return {Text::tr("Message sizes come from NCCL's NVTX ranges, whose details a default export leaves out. Trace "
                         "NVTX, and pass this to nsys export:"),
                u"--include-json true"_s};
    case Lack::Allocations:
        return {Text::tr("Nsight's memory usage is not read. Use PyTorch's own profiler, with:"),
                u"profile_memory=True"_s};
    default:
        return {Text::tr("Give nsys profile these options:"), u"--trace=cuda,nvtx,osrt --cuda-graph-trace=node"_s};
    }
}

RecordingAdvice adviceForXla(Lack lack)
{
    switch (lack) {
    case Lack::Steps:
        return {Text::tr("With JAX, mark each step like this. TensorFlow's Trace takes the same step_num."),
                u"with jax.profiler.StepTraceAnnotation(\"train\", step_num=step):"_s};
    case Lack::PythonStacks:
        return {Text::tr("Give the profiler's options:"), u"python_tracer_level = 1"_s};
    case Lack::Launches:
        return {Text::tr(
            "XLA's profiler ties a task to its launch only on a GPU. Open the .xplane.pb file of such a run.")};
    case Lack::Shapes:
    case Lack::Sizes:
    case Lack::Allocations:
        return {Text::tr("Open the .xplane.pb file, which holds more than the JSON file beside it. If you already "
                         "opened that file, this data is not available from it.")};
    default:
        return {
            Text::tr("Wait for the device's results before the trace ends, and open the .xplane.pb file. With JAX:"),
            u"jax.block_until_ready(result)"_s};
    }
}

} // namespace

RecordingAdvice recordingAdvice(Lack lack, const RankSummary& rank, const QString& source)
{
    if (lack == Lack::CallLogs) {
        return {Text::tr("Start PyTorch with these variables, and open the folder of the dumps:"),
                u"TORCH_NCCL_TRACE_BUFFER_SIZE=2000 TORCH_NCCL_DUMP_ON_TIMEOUT=1"_s};
    }
    if (lack == Lack::CallStacks)
        return {Text::tr("Open the flight recorder's pickles. Its JSON dumps leave the stacks out.")};
    if (lack == Lack::OtherRanks)
        return {Text::tr("Record the same steps on all ranks.")};
    const auto hasProcess = [&](QStringView start) {
        return std::ranges::any_of(rank.lanes, [&](const Lane& lane) { return lane.process.startsWith(start); });
    };
    const QString file = QFileInfo(source).fileName();
    if (hasProcess(u"Ascend Hardware") || hasProcess(u"CANN") || file.startsWith(u"ascend_") ||
        source.contains(u"ASCEND_PROFILER_OUTPUT"))
        return adviceForAscend(lack);
    if (lack == Lack::Links)
        return {}; // no other profiler times them
    if (lack == Lack::Environment)
        return {Text::tr("This profiler does not record them.")};
    if (hasProcess(u"/host:") || hasProcess(u"/device:"))
        return adviceForXla(lack);
    return file.contains(u".sqlite") || file.contains(u".nsys-rep") ? adviceForNsight(lack) : adviceForTorch(lack);
}

} // namespace rankline

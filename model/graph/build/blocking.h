#pragma once

#include "model/graph/build/device.h"

namespace rankline {

/// Links host calls to the tasks that they waited for, whether or not their names say that they block.
void linkBlockingCalls(const Host& host, std::span<const DeviceStream> streams, GraphDraft& draft);

} // namespace rankline

#pragma once

#include <QByteArrayView>
#include <cstdio>

namespace rankline {

/// Writes UTF-8 as it is into a file or a pipe, and as its characters onto a console. False if that fails.
bool writeToStream(std::FILE* stream, QByteArrayView bytes);

} // namespace rankline

#pragma once

#include <QThreadStorage>

namespace rankline {

/// This thread's own object of a type. It stands for `thread_local`, whose destructors MinGW runs on freed memory.
template <class Value>
Value& perThread()
{
    static auto* const storage = new QThreadStorage<Value*>; // never deleted, since threads may outlive statics
    if (!storage->hasLocalData())
        storage->setLocalData(new Value);
    return *storage->localData();
}

} // namespace rankline

#pragma once

#include <QThreadStorage>

namespace rankline {

/// This thread's own object of a type. Use it in place of a `thread_local` that has a destructor.
template <class Value>
Value& perThread()
{
#ifdef __MINGW32__                                           // which runs such destructors on freed memory
    static auto* const storage = new QThreadStorage<Value*>; // never deleted, since threads may outlive statics
    if (!storage->hasLocalData())
        storage->setLocalData(new Value);
    return *storage->localData();
#else
    thread_local Value value;
    return value;
#endif
}

} // namespace rankline

#pragma once

#include "model/import/formats/pickle/plain_data.h"
#include "model/import/ingest/sink/outline.h"

#include <QHash>
#include <unordered_map>

namespace rankline {

/// Gathers the lists of frames in a snapshot into one tree. It keeps Python's frames, and of C++'s only the operator.
class SnapshotStacks {
public:
    /// noCaller for a list without Python's frames, unless `isBackwardWithout`. Throws Error past the limit.
    CallerId stackOf(PlainData::Value frames, bool isBackwardWithout);
    /// Whether its outermost Python frame is one that a program begins in, and the backward pass does not.
    bool isOfProgram(PlainData::Value frames);
    CallerId backward();

    const MemoryStacks& tree() const { return m_tree; }
    int lineOf(CallerId caller) const { return m_frames[m_tree.callers[caller].label].line; }

private:
    enum class Kind : std::uint8_t { Program, Backward, Operator, BackwardOperator };
    struct Frame {
        Kind kind = Kind::Program;
        int line = 0;
    };

    std::optional<LabelId> frameOf(PlainData::Value frame);
    LabelId frameNamed(const QString& name, Frame frame);
    CallerId child(CallerId parent, LabelId frame);

    MemoryStacks m_tree;
    std::vector<Frame> m_frames;
    QHash<QString, LabelId> m_framesByName;
    std::unordered_map<PlainData::Id, std::optional<LabelId>> m_framesById;
    std::unordered_map<std::uint64_t, CallerId> m_children;
    std::vector<LabelId> m_scratch;
};

} // namespace rankline

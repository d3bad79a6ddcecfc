#include "views/session/save_file.h"

#include "model/export/packed_file.h"

namespace rankline {

void saveFile(const Workspace* workspace, const QString& path, const std::function<QByteArray()>& content,
              const CancelToken& cancel)
{
    saveStream(workspace, path, [&](const QString& target) {
        PackedFile file(target);
        const QByteArray bytes = content();
        file.write({bytes.constData(), std::size_t(bytes.size())});
        cancel.check();
        file.commit();
    });
}

void saveStream(const Workspace* workspace, const QString& path, const std::function<void(const QString&)>& stream)
{
    if (workspace)
        workspace->checkExportTarget(path);
    stream(path);
}

} // namespace rankline

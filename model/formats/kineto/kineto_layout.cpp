#include "model/formats/kineto/kineto_layout.h"

#include "model/base/text.h"

#include <QRegularExpression>

namespace rankline {

FileUse KinetoLayout::useOf(const QString& fileName) const
{
    return fileName.contains(u"async_llm") ? FileUse::FrontEnd : FileUse::Unknown;
}

QString KinetoLayout::hostOf(const Source& source) const
{
    // The handler's default is <host>_<pid>. A user's own name, such as worker0_step_3, ends in no plausible pid.
    static const QRegularExpression worker(uR"(^(.+)(?<!step|iter|rank|worker|gpu)_\d{2,7}\.\d{13,}\.pt\.trace)"_s);
    return worker.match(QFileInfo(source.home).fileName()).captured(1);
}

QString KinetoLayout::withoutStage(QString path) const
{
    static const QRegularExpression stage(uR"(-(EXTEND|PREFILL|DECODE)\b|iteration_\d+)"_s);
    return path.remove(stage);
}

} // namespace rankline

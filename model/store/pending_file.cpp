#include "model/store/pending_file.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <QFile>
#include <QUuid>

namespace rankline {

PendingFile::PendingFile(QString target)
    : m_target(std::move(target)), m_path(m_target + u'.' + QUuid::createUuid().toString(QUuid::Id128) + u".tmp"_s)
{
}

PendingFile::~PendingFile()
{
    QFile::remove(m_path);
}

void PendingFile::publish()
{
    QFile file(m_path);
    if (!file.rename(m_target) && !QFile::exists(m_target))
        throw Error(file.errorString());
}

} // namespace rankline

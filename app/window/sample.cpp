#include "app/window/sample.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/base/writing.h"

#include <QDir>
#include <QResource>
#include <QSaveFile>
#include <QStandardPaths>

namespace rankline {
namespace {

QString installBundledFolder(const QString& name)
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + u'/' + name);
    for (const QFileInfo& bundled : QDir(u":/"_s + name).entryInfoList(QDir::Files)) {
        const QString path = folder.filePath(bundled.fileName());
        // Writing it again would change its time, and so have it imported again.
        if (QFileInfo(path).size() == bundled.size())
            continue;
        try {
            makeFolder(folder.path());
            QSaveFile copy(path);
            if (!copy.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
                throw Error(copy.errorString());
            writeAll(copy, QResource(bundled.filePath()).uncompressedData());
            if (!copy.commit())
                throw Error(copy.errorString());
        } catch (const Error& error) {
            throw Error(fill(Text::tr("The sample cannot be copied to %1: %2"), path, error.message()));
        }
    }
    return folder.path();
}

} // namespace

QString sampleQuestion(SampleProfile sample)
{
    if (sample == SampleProfile::Advice)
        return Text::tr("What to change?");
    if (sample == SampleProfile::Straggler)
        return Text::tr("Who is slow?");
    return sample == SampleProfile::Comparison ? Text::tr("What changed?") : Text::tr("Why did it hang?");
}

QString sampleDescription(SampleProfile sample)
{
    if (sample == SampleProfile::Advice)
        return Text::tr("A language model on one GPU, which one line would make twice as fast.");
    if (sample == SampleProfile::Straggler)
        return Text::tr("Four ranks train together, and one keeps the others waiting.");
    return sample == SampleProfile::Comparison
               ? Text::tr("Two runs of one model. After an edit, each step takes longer.")
               : Text::tr("Flight-recorder dumps of four ranks that never finished.");
}

InstalledSample installSample(SampleProfile sample)
{
    if (sample == SampleProfile::Advice)
        return {installBundledFolder(u"samples/advice"_s), {}};
    if (sample == SampleProfile::Comparison)
        return {installBundledFolder(u"samples/before"_s), installBundledFolder(u"samples/after"_s)};
    return {installBundledFolder(sample == SampleProfile::Straggler ? u"sample"_s : u"samples/hang"_s), {}};
}

} // namespace rankline

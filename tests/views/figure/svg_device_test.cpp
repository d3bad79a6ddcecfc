#include "model/base/text.h"
#include "tests/support/registry.h"
#include "views/figure/svg_device.h"
#include "views/widgets/icons.h"

#include <QDir>
#include <QPainter>
#include <QXmlStreamReader>

namespace rankline::test {

class SvgDeviceTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsPaintedBecomesElements()
    {
        SvgDevice device({200, 100}, 96);
        QPainter painter(&device);
        painter.fillRect(QRect(1, 2, 30, 40), QColor(255, 0, 0, 51));
        painter.translate(10, 20);
        painter.setClipRect(0, 0, 50, 50);
        painter.setPen(QPen(Qt::blue, 2, Qt::DotLine));
        painter.drawLine(0, 0, 90, 5);
        painter.setClipping(false);
        painter.drawText(5, 15, u"<b>&"_s);
        painter.end();

        std::map<QString, QXmlStreamAttributes> first;
        QString text;
        QXmlStreamReader reader(device.document(u"A chart"_s));
        while (!reader.atEnd()) {
            if (reader.readNext() != QXmlStreamReader::StartElement)
                continue;
            first.try_emplace(reader.attributes().hasAttribute(u"stroke"_s) ? u"line"_s : reader.name().toString(),
                              reader.attributes());
            text += reader.name() == u"text" ? reader.readElementText() : QString();
        }
        const auto value = [&](const char* element, const char* name) {
            return first[toText(element)].value(toText(name)).toString();
        };
        QVERIFY(!reader.hasError());
        QCOMPARE(value("rect", "fill") + value("rect", "fill-opacity") + u' ' + value("rect", "height"),
                 u"#ff00000.2 40"_s);
        QCOMPARE(value("g", "transform"), u"matrix(1,0,0,1,10,20)"_s);
        QCOMPARE(value("g", "clip-path"), fill(u"url(#%1)"_s, value("clipPath", "id")));
        QCOMPARE(value("path", "d"), u"M0,0L50,0L50,50L0,50L0,0Z"_s);
        QCOMPARE(value("line", "d") + u' ' + value("line", "stroke-dasharray"), u"M0,0L90,5 2,4"_s);
        QCOMPARE(text, u"<b>&"_s);
    }

    void everyIconUsesOnlyWhatIsDrawn()
    {
        static const QRegularExpression otherCommand(u" d=\"[^\"]*([A-BD-KN-Ya-z]|[MLC][^ ])"_s);
        const QFileInfoList files = QDir(u":/icons"_s).entryInfoList();
        QCOMPARE_GT(files.size(), 20);
        for (const QFileInfo& info : files) {
            QFile file(info.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly) && !QString::fromUtf8(file.readAll()).contains(otherCommand));
            const QImage image = themedIcon(info.baseName()).pixmap(24).toImage();
            int inked = 0;
            for (int n = 0; n < 24 * 24; ++n)
                inked += qAlpha(image.pixel(n % 24, n / 24)) > 128 ? 1 : 0;
            QVERIFY2(inked > 15, qPrintable(info.fileName()));
        }
    }
};

RANKLINE_TEST(SvgDeviceTest)

} // namespace rankline::test

#include "svg_device_test.moc"

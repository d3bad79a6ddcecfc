#include "app/window/page_tabs.h"
#include "tests/app/window/window_driver.h"

#include <QApplication>
#include <QLabel>

using namespace rankline;
using namespace rankline::test;

class SamplesTest : public QObject {
    Q_OBJECT

private slots:
    void theComparisonOpensOnItsCause()
    {
        WindowDriver user;
        user.clickButton(u"What changed?"_s);
        const QString sides = user.find<QLabel>(u"What is compared"_s).text();
        QVERIFY(sides.contains(u"before") && sides.contains(u"after"));
        QTRY_VERIFY(says(user.window, u"format_message"_s));

        // Only the sample leads to that page.
        user.chooseMenu({u"File"_s, u"Sample"_s, u"Who is slow"_s});
        user.waitUntilOpen();
        QVERIFY(user.window.profilePage().pages().showsTimeline());
    }

    void theHangOpensByKeyboardOnItsRoot()
    {
        WindowDriver user;
        const auto focusedText = [] {
            const auto* button = qobject_cast<QAbstractButton*>(QApplication::focusWidget());
            return button ? button->text() : QString();
        };
        for (int presses = 0; presses < 8 && focusedText() != u"Why did it hang?"; ++presses)
            QTest::keyClick(&user.window, Qt::Key_Tab);
        QCOMPARE(focusedText(), u"Why did it hang?"_s);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(user.document().analysis().report(), 30000);
        QCOMPARE(user.window.profilePage().pages().currentEntry().id, PageId::Hang);
        const Finding& finding = user.document().analysis().report()->explanation.findings.at(0);
        QCOMPARE(finding.kind, Finding::Kind::Hang);
        QCOMPARE(finding.ranks, QList<int>{2});
    }
};

RANKLINE_TEST(SamplesTest)
#include "samples_test.moc"

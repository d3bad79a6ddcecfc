#include "app/window/appearance.h"

#include "app/dialogs/keyboard_focus.h"
#include "app/window/flat_style.h"
#include "app/window/preferences.h"
#include "model/base/text.h"
#include "views/widgets/theme.h"

#include <QApplication>
#include <QToolTip>

namespace rankline {

void applyAppearance()
{
    if (!qApp->findChild<QStyle*>(u"flat"_s)) {
        QStyle* style = newFlatStyle();
        QApplication::setStyle(style);
        style->setObjectName(u"flat"_s);
        showFocusRings();
        orderDialogsByLayout();
    }
    const ThemeChoice choice = Preferences().theme();
    Theme theme = choice == ThemeChoice::Dark ? Theme::dark() : Theme::light();
    if (choice == ThemeChoice::System) {
        // A palette in which nothing is set brings back the system's.
        QApplication::setPalette(QPalette());
        theme = Theme::of(QApplication::palette());
    }
    QApplication::setPalette(theme.palette());
    QToolTip::setPalette(theme.palette());
}

} // namespace rankline

#include "app/window/window_tool_bar.h"

#include "app/window/main_window.h"
#include "app/window/page_tabs.h"
#include "app/window/panel_tabs.h"
#include "app/window/profile_page.h"
#include "views/panels/search_box.h"
#include "views/timeline/timeline_widget.h"
#include "views/widgets/icons.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace rankline {

WindowToolBar::WindowToolBar(MainWindow& window)
    : QToolBar(tr("Toolbar"), &window), m_window(window), m_captures(new QComboBox), m_laneFilter(new QLineEdit),
      m_searchBox(new SearchBox(window.profilePage().panels().search()))
{
    setMovable(false);
    setIconSize({18, 18});
    setContentsMargins(4, 0, 4, 1);
    m_captures->setAccessibleName(tr("Capture"));
    m_captures->setToolTip(tr("This profile holds several recordings of the job"));
    m_captures->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_captures->setMinimumContentsLength(14);
    m_laneFilter->setAccessibleName(tr("Lane filter"));
    m_laneFilter->setPlaceholderText(tr("Filter lanes"));
    m_laneFilter->setToolTip(tr("Shows the lanes whose process or thread matches this regular expression"));
    m_laneFilter->addAction(themedIcon(u"filter"_s), QLineEdit::LeadingPosition);
    m_laneFilter->setClearButtonEnabled(true);
    m_laneFilter->setFixedWidth(150);
    m_searchBox->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(400);

    const Edits* edits = &window.document().edits();
    ProfilePage* page = &window.profilePage();
    connect(m_captures, &QComboBox::activated, &window.loader(), &ProfileLoader::chooseCapture);
    connect(&window.loader(), &ProfileLoader::loadingChanged, m_captures, &QWidget::setDisabled);
    connect(&window.document().profile(), &OpenProfile::captureChanged, this, &WindowToolBar::listCaptures);
    connect(m_laneFilter, &QLineEdit::textEdited, &m_typingPause, qOverload<>(&QTimer::start));
    connect(&m_typingPause, &QTimer::timeout, this, &WindowToolBar::applyLaneFilter);
    connect(m_laneFilter, &QLineEdit::returnPressed, this, [this, page] {
        applyLaneFilter();
        page->setFocus();
    });
    connect(edits, &Edits::stateChanged, this, [this, edits] {
        if (!m_typingPause.isActive() && m_laneFilter->text() != edits->state().laneFilter)
            m_laneFilter->setText(edits->state().laneFilter);
    });
    connect(m_searchBox, &SearchBox::used, page, [page] {
        page->pages().showTimeline();
        page->panels().offerPanel(Panel::Search);
    });
    // Behind a comparison, the open run is out of sight.
    connect(&page->pages(), &PageTabs::pageChanged, this, [this, page] {
        const bool showsOpenRun = page->pages().showsOpenRun();
        m_laneFilter->setEnabled(showsOpenRun);
        m_searchBox->setEnabled(showsOpenRun);
        for (QAction* action : m_searchBox->menuActions())
            action->setEnabled(showsOpenRun && page->isVisible());
    });
    connect(m_searchBox, &SearchBox::dismissed, page, qOverload<>(&QWidget::setFocus));
}

void WindowToolBar::populate(const ToolBarActions& shared)
{
    const ProfilePage& page = m_window.profilePage();
    const TimelineWidget& timeline = page.timeline();
    addTool(shared.open);
    addTool(shared.exportFigure);
    addSeparator();
    addTool(shared.undo);
    addTool(shared.redo);
    addSeparator();
    addTool(timeline.action(TimelineAction::ArrangeByRank), u"by-rank"_s, tr("By rank"));
    addTool(timeline.action(TimelineAction::ArrangeByLane), u"by-lane"_s, tr("By lane"));
    addTool(timeline.action(TimelineAction::HideStacks), u"stacks"_s, tr("Hide stacks"));
    addTool(shared.colours);
    addSeparator();
    addMenuButton(shared.alignMenu, u"align"_s, tr("Align"));
    addMenuButton(timeline.stepMenu(), u"steps"_s, tr("Step"));
    addTool(timeline.action(TimelineAction::ShowPath), u"path"_s, tr("Path"));
    addTool(timeline.action(TimelineAction::ResetZoom), u"fit"_s);
    addSeparator();
    m_capturesSlot = addWidget(m_captures);
    m_capturesSlot->setVisible(false);
    addWidget(m_laneFilter);
    addWidget(m_searchBox);
}

void WindowToolBar::addTool(QAction* action, const QString& icon, const QString& label)
{
    if (!icon.isEmpty()) {
        action->setIcon(themedIcon(icon));
        action->setIconVisibleInMenu(!action->isCheckable());
    }
    const bool namesAnEdit = action->shortcut() == QKeySequence::Undo || action->shortcuts().size() > 1;
    if (!action->shortcut().isEmpty() && !namesAnEdit)
        action->setToolTip(
            fill(u"%1 (%2)"_s, action->toolTip(), action->shortcut().toString(QKeySequence::NativeText)));
    addAction(action);
    if (!label.isEmpty()) {
        action->setIconText(label);
        static_cast<QToolButton*>(widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
}

void WindowToolBar::addMenuButton(QMenu* menu, const QString& icon, const QString& label)
{
    auto* button = new QToolButton;
    button->setIcon(themedIcon(icon));
    button->setText(label);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::NoFocus);
    button->setMenu(menu);
    addWidget(button);
}

void WindowToolBar::listCaptures()
{
    const OpenProfile& profile = m_window.document().profile();
    m_captures->clear();
    for (const QString& name : profile.workspace() ? profile.workspace()->captureNames() : QStringList())
        m_captures->addItem(printable(name));
    m_captures->setCurrentIndex(profile.captureIndex());
    m_captures->view()->setMinimumWidth(m_captures->view()->sizeHintForColumn(0) + 24);
    m_capturesSlot->setVisible(m_captures->count() > 1);
}

void WindowToolBar::applyLaneFilter()
{
    m_typingPause.stop();
    // An expression is often incomplete while it is typed.
    if (QRegularExpression(m_laneFilter->text()).isValid())
        m_window.document().edits().edit(tr("Filter Lanes"),
                                         [this](UserState& state) { state.laneFilter = m_laneFilter->text(); });
}

} // namespace rankline

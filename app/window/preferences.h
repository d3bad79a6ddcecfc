#pragma once

#include <QSettings>
#include <QStringList>

namespace rankline {

enum class ThemeChoice { System, Light, Dark };

/// What the user has set for the program. What belongs to a profile lies in its workspace.
class Preferences {
public:
    /// The paths of each, the latest first.
    QList<QStringList> recentProfiles() const;
    void addRecentProfile(const QStringList& paths);
    void clearRecentProfiles();

    ThemeChoice theme() const;
    void setTheme(ThemeChoice theme);
    /// A locale's name, or empty to follow the system.
    QString language() const;
    void setLanguage(const QString& language);

    /// The saved geometry of a window or splitter.
    QByteArray layout(const QString& part) const;
    void setLayout(const QString& part, const QByteArray& state);

private:
    QSettings m_settings{QStringLiteral("rankline"), QStringLiteral("rankline")};
};

} // namespace rankline

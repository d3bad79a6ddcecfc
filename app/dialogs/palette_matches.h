#pragma once

#include "app/dialogs/palette_entries.h"

#include <QAbstractListModel>

namespace rankline {

/// The entries that answer what is typed, the best first.
class PaletteMatches : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    /// In the order that they have while nothing is typed. search() must follow.
    void setEntries(PaletteEntries entries);
    /// `extra` are searched too, this once.
    void search(const QString& typed, PaletteEntries extra = {});
    const PaletteEntry& entry(const QModelIndex& index) const { return m_all[m_shown[std::size_t(index.row())]].entry; }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(m_shown.size()); }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Searchable {
        PaletteEntry entry;
        QString name; ///< case folded, as is the context
        QString context;
    };

    void append(PaletteEntries entries);

    std::vector<Searchable> m_all;
    std::size_t m_lastingCount = 0;
    std::vector<std::size_t> m_shown;
};

} // namespace rankline

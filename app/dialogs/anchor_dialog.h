#pragma once

#include "views/session/document.h"

#include <QDialog>

class QComboBox;

namespace rankline {

class DataTable;

/// Lists one rank's communication ops, and aligns all ranks on the end or start of the chosen one.
class AnchorDialog : public QDialog {
    Q_OBJECT

public:
    explicit AnchorDialog(Document& document, QWidget* parent = nullptr);
    void accept() override;

protected:
    bool focusNextPrevChild(bool next) override;

private:
    void listCollectives();

    const OpenProfile& m_profile;
    const Analysis& m_analysis;
    Edits& m_edits;
    Aligner& m_aligner;
    Viewport& m_viewport;
    std::shared_ptr<const Capture> m_capture;
    QComboBox* m_rank;
    QComboBox* m_edge;
    DataTable* m_table;
    QPushButton* m_alignButton;
    SliceRef m_anchor;
};

} // namespace rankline

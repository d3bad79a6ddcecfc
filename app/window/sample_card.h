#pragma once

#include "app/window/sample.h"

#include <QAbstractButton>

namespace rankline {

/// A button that shows a sketch of a sample, the question that it answers, and what was recorded.
class SampleCard : public QAbstractButton {
    Q_OBJECT

public:
    explicit SampleCard(SampleProfile sample, QWidget* parent = nullptr);

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QFont questionFont() const;

    SampleProfile m_sample;
};

} // namespace rankline

#pragma once

#include <QPaintDevice>
#include <memory>

namespace rankline {

/// What is painted on it becomes the elements of an SVG file, with text as text. Brushes are solid.
class SvgDevice : public QPaintDevice {
public:
    SvgDevice(QSize size, int unitsPerInch);
    ~SvgDevice() override;
    Q_DISABLE_COPY_MOVE(SvgDevice)

    /// An invisible rectangle, whose text a viewer shows when the pointer rests on it.
    void addHint(const QRectF& rect, const QString& text);
    QByteArray document(const QString& title) const;

    QPaintEngine* paintEngine() const override;

protected:
    int metric(PaintDeviceMetric metric) const override;

private:
    class Engine;

    QSize m_size;
    int m_unitsPerInch;
    std::unique_ptr<Engine> m_engine;
};

} // namespace rankline

#pragma once

#include <QTreeWidget>

namespace rankline {

/// A slice's arguments, with their order and digits as recorded. It hides when there are none.
class ArgumentTree : public QTreeWidget {
    Q_OBJECT

public:
    explicit ArgumentTree(QWidget* parent = nullptr);
    void setJson(const std::string& json);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitNames();
    void addMembers(QTreeWidgetItem* parent, const std::string& json);

    std::string m_json;
};

} // namespace rankline

#pragma once

#include <QAbstractItemModelTester>
#include <QTreeWidget>

namespace rankline::test {

/// From now on, the test fails if a model shown below `root` breaks Qt's rules for item models.
inline void checkItemModels(const QWidget& root)
{
    for (const QAbstractItemView* view : root.findChildren<QAbstractItemView*>()) {
        QAbstractItemModel* model = view->model();
        if (!model || model->findChild<QAbstractItemModelTester*>())
            continue;
        // QTreeWidget's own model gives every column the children of the first, which the tester rejects.
        if (const auto* tree = qobject_cast<const QTreeWidget*>(model->parent()); tree && tree->rootIsDecorated())
            continue;
        auto* tester = new QAbstractItemModelTester(model, model);
        // Qt's own models reset themselves as they are destroyed, and cannot be read then.
        QObject::connect(view, &QObject::destroyed, tester, [tester] { delete tester; });
    }
}

} // namespace rankline::test

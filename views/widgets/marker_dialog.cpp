#include "views/widgets/marker_dialog.h"

#include "views/widgets/color_button.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QUuid>

namespace rankline {

void addMarker(Edits& edits, TimeRange range, const QString& name, const std::optional<Marker::Pin>& pin)
{
    static constexpr std::array<QRgb, 5> colors{0x0f8a6a, 0x5f6b7d, 0x7c5cdb, 0x0b8ab0, 0x8a7a00};
    edits.edit(Text::tr("Add Marker"), [&](UserState& state) {
        int number = 1;
        const auto numbered = [&] { return fill(Text::tr("Marker %1"), number); };
        while (std::ranges::any_of(state.markers, [&](const Marker& marker) { return marker.name == numbered(); }))
            ++number;
        // The id is unique among all windows on the workspace.
        state.markers.insert(QUuid::createUuid().toString(QUuid::Id128),
                             {name.isEmpty() ? numbered() : name,
                              colors[std::size_t(state.markers.size()) % colors.size()], range, pin});
    });
}

void removeMarker(Edits& edits, const QString& id)
{
    edits.edit(Text::tr("Delete Marker"), [&](UserState& state) { state.markers.remove(id); });
}

void editMarker(Edits& edits, const QString& id, QWidget* parent)
{
    const Marker marker = edits.state().markers.value(id);
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Text::tr("Marker"));
    auto* name = new QLineEdit(marker.name);
    name->setMinimumWidth(240);
    name->selectAll();
    auto* color = new ColorButton(marker.color);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    const QPushButton* remove = buttons->addButton(Text::tr("Delete"), QDialogButtonBox::ResetRole);
    auto* form = new QFormLayout(dialog);
    form->addRow(Text::tr("&Name"), name);
    form->addRow(Text::tr("&Colour"), color);
    form->addRow(buttons);

    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(remove, &QPushButton::clicked, dialog, [&edits, id, dialog] {
        removeMarker(edits, id);
        dialog->reject();
    });
    QObject::connect(dialog, &QDialog::accepted, dialog, [&edits, id, name, color, marker] {
        edits.edit(Text::tr("Edit Marker"), [&](UserState& state) {
            state.markers[id] = {name->text(), color->color(), marker.range, marker.pin};
        });
    });
    dialog->open();
}

} // namespace rankline

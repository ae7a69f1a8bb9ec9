#include "views/theme/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QString>

#include <cmath>

// A static library's resources have to be asked for, and from outside any namespace.
static void loadResources() {
    Q_INIT_RESOURCE(icons);
}

namespace stowage::views {
namespace {

const Theme kLight{
    .kind = ThemeKind::Light,
    .window = 0xf7f8fa,
    .canvas = 0xedf0f4,
    .panel = 0xffffff,
    .inset = 0xf8f9fb,
    .border = 0xdadfe7,
    .free = 0xe2e6ec,
    .text = 0x1c2230,
    .muted = 0x626c80,
    .accent = 0x2b6cee,
    .good = 0x087a58,
    .warning = 0xa86400,
    .bad = 0xd42a1e,
    .series = {0x4477aa, 0x44aa99, 0xddaa33, 0xaa4499, 0x77bbe8, 0x8a8a2e, 0x4b3a9e, 0xe08a70},
};

const Theme kDark{
    .kind = ThemeKind::Dark,
    .window = 0x191d25,
    .canvas = 0x11141a,
    .panel = 0x1f242e,
    .inset = 0x1a1e27,
    .border = 0x333a48,
    .free = 0x323947,
    .text = 0xe7eaf0,
    .muted = 0x98a2b5,
    .accent = 0x6b9dff,
    .good = 0x4cc79a,
    .warning = 0xf0b04a,
    .bad = 0xff7369,
    .series = {0x5588c0, 0x44aa99, 0xddaa33, 0xbb5cac, 0x8fcdf2, 0x9c9c3c, 0x8877dd, 0xe8967c},
};

const Theme* current = &kLight;

QPalette paletteOf(const Theme& colours) {
    QPalette palette(colours.panel, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, mixed(colours.muted, colours.panel, 0.4));
    }
    palette.setColor(QPalette::Base, colours.panel);
    palette.setColor(QPalette::AlternateBase, colours.inset);
    palette.setColor(QPalette::ToolTipBase, colours.panel);
    palette.setColor(QPalette::Highlight, colours.wash(Tone::Accent));
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Link, colours.accent);
    return palette;
}

QString styleSheetOf(const Theme& colours) {
    QFile file(":/stowage/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::pair<const char*, QColor> names[] = {
        {"$window", colours.window},
        {"$canvas", colours.canvas},
        {"$panel", colours.panel},
        {"$inset", colours.inset},
        {"$border", colours.border},
        {"$free", colours.free},
        {"$text", colours.text},
        {"$muted", colours.muted},
        {"$accent", colours.accent},
        {"$good", colours.good},
        {"$warning", colours.warning},
        {"$bad", colours.bad},
        {"$washAccent", colours.wash(Tone::Accent)},
        {"$washWarning", colours.wash(Tone::Warning)},
        {"$washBad", colours.wash(Tone::Bad)},
    };
    for (const auto& [name, colour] : names) sheet.replace(name, colour.name());
    return sheet;
}

} // namespace

QColor Theme::ink(Tone tone) const {
    switch (tone) {
    case Tone::Plain: return text;
    case Tone::Muted: return muted;
    case Tone::Accent: return accent;
    case Tone::Good: return good;
    case Tone::Warning: return warning;
    case Tone::Bad: return bad;
    }
    return text;
}

QColor Theme::wash(Tone tone) const {
    // Amber that is dark enough to read turns grey when it is thinned.
    if (tone == Tone::Warning && kind == ThemeKind::Light) return 0xfdf0d8;
    return mixed(panel, ink(tone), kind == ThemeKind::Light ? 0.14 : 0.2);
}

const Theme& theme() {
    return *current;
}

void applyTheme(ThemeKind kind) {
    static const bool kPrepared = [] {
        loadResources();
        QApplication::setFont(fontOf(13));
        return QApplication::setStyle("Fusion") != nullptr;
    }();
    Q_UNUSED(kPrepared)
    current = kind == ThemeKind::Dark ? &kDark : &kLight;
    QApplication::setPalette(paletteOf(*current));
    qApp->setStyleSheet(styleSheetOf(*current));
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto mix = [share](int a, int b) { return static_cast<int>(std::lround(a + (b - a) * share)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor inkOn(const QColor& fill) {
    return qGray(fill.rgb()) > 150 ? kLight.text : QColor(Qt::white);
}

QFont fontOf(int pixels, bool bold) {
    static const QFont kBase = QFontDatabase::hasFamily("Inter") ? QFont("Inter") : QApplication::font();
    QFont font = kBase;
    font.setPixelSize(pixels);
    font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    // Inter's shaping would turn the x of a name like `8x5` into a multiplication sign.
    font.setStyleStrategy(QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    return font;
}

QFont codeFont() {
    QFont font = QFontDatabase::hasFamily("DejaVu Sans Mono") ? QFont("DejaVu Sans Mono")
                                                              : QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPixelSize(11);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

} // namespace stowage::views

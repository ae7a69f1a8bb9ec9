#pragma once

#include <QColor>
#include <QFont>

#include <array>
#include <cstdint>

namespace stowage::views {

enum class ThemeKind : std::uint8_t { Light, Dark };

/// What a piece of text or a mark means. The theme says how that looks.
enum class Tone : std::uint8_t { Plain, Muted, Accent, Good, Warning, Bad };

struct Theme {
    ThemeKind kind = ThemeKind::Light;
    QColor window; ///< Bars and the side panel.
    QColor canvas;
    QColor panel;
    QColor inset; ///< A box inside a panel.
    QColor border;
    QColor free; ///< Hardware that nobody holds, and the track of a bar.
    QColor text;
    QColor muted;
    QColor accent;
    QColor good;
    QColor warning;
    QColor bad;
    /// Told apart under the common kinds of colour blindness.
    std::array<QColor, 8> series;

    QColor ink(Tone tone) const;
    /// A faint background for text of that tone.
    QColor wash(Tone tone) const;
};

const Theme& theme();
/// Styles the whole application. Widgets that keep colours of their own follow QEvent::PaletteChange.
void applyTheme(ThemeKind kind);

/// `share` of the way from one colour to the other.
QColor mixed(const QColor& from, const QColor& to, double share);
/// Black or white, whichever can be read on `fill`.
QColor inkOn(const QColor& fill);
QFont fontOf(int pixels, bool bold = false);
QFont codeFont();

} // namespace stowage::views

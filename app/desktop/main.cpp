#include "app/desktop/main_window.hpp"
#include "app/desktop/remembered.hpp"
#include "engine/core/platform.hpp"
#include "views/demand/csv_dialog.hpp"
#include "views/lesson/lesson_bar.hpp"
#include "views/session/autosave.hpp"
#include "views/theme/text.hpp"
#include "views/theme/theme.hpp"

#include <QApplication>
#include <QCommandLineParser>
#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QScreen>

#include <cstdio>

namespace stowage::desktop {
namespace {

constexpr int kBadInput = 2;

struct Arguments {
    QStringList paths;
    QString screenshot;
    QString select;
    std::optional<QSize> size;
    std::optional<Time> until;
    std::optional<views::ThemeKind> theme;
    View view = View::Cluster;
    QStringList compared;
    bool comparesSchedulers = false;
    QString scale;
    int step = 1;
    bool presents = false;
    files::RenderSettings render;
};

int complain(const std::string& message) {
    fmt::print(stderr, "stowage: {}\n", message);
    return kBadInput;
}

Result<QSize> parseSize(const QString& text) {
    constexpr int kSmallest = 200;
    constexpr int kLargest = 8192;
    const QStringList sides = text.split('x');
    const QSize size(sides.value(0).toInt(), sides.value(1).toInt());
    if (sides.size() == 2 && size.expandedTo({kSmallest, kSmallest}).boundedTo({kLargest, kLargest}) == size)
        return size;
    return failure(
        fmt::format("--size: '{}' is not WIDTHxHEIGHT, each from {} to {}", text.toStdString(), kSmallest, kLargest));
}

/// With whole paths, since an autosave keeps them.
files::RenderSettings renderSettingsIn(const QCommandLineParser& parser) {
    const auto all = [&parser](const char* option) {
        std::vector<std::string> words;
        for (const QString& word : parser.values(option)) words.push_back(word.toStdString());
        return words;
    };
    files::RenderSettings settings{all("overlay"),
                                   all("values"),
                                   all("set"),
                                   all("set-file"),
                                   parser.value("release-name").toStdString(),
                                   parser.value("release-namespace").toStdString(),
                                   parser.isSet("allow-network")};
    settings.startValueFilesAt(QDir::currentPath().toStdString());
    for (std::string& overlay : settings.overlays)
        if (const QFileInfo here(views::qstr(overlay)); here.exists()) overlay = here.absoluteFilePath().toStdString();
    return settings;
}

Result<Arguments> parseArguments(const QStringList& words) {
    QStringList viewNames;
    for (const char* name : kViewNames) viewNames += QString(name).remove('&').toLower();
    QCommandLineParser parser;
    parser.setApplicationDescription("A desktop planner for Kubernetes GPU clusters.");
    parser.addPositionalArgument("path", "Manifests, overlays, charts, or folders of them. With none, a sample opens.",
                                 "[PATH...]");
    parser.addOptions({
        {{"h", "help"}, "Print this."},
        {"version", "Print the version."},
        {"screenshot", "Save a picture of the window once the run has settled, and exit.", "FILE"},
        {"size", "The size of the window, such as 1600x1000.", "WxH"},
        {"select", "Select node/NAME, node/NAME/DEVICE, pool/NAME, KIND/NAMESPACE/NAME or KIND/NAME.", "WHAT"},
        {"until", "Open at this time, such as 1h30m.", "DURATION"},
        {"view", "One of " + viewNames.join(", ") + ".", "VIEW", "cluster"},
        {"compare", "Run this beside the document, as A. It may be repeated.", "PATH"},
        {"schedulers", "Compare the document's work under every scheduler."},
        {"theme", "light or dark.", "THEME"},
        {"step", "Open a lesson at this step. Its goal comes after the last.", "N", "1"},
        {"present", "Start in presentation mode."},
        {"scale", "Draw everything larger or smaller, by 0.5 to 4.", "FACTOR"},
        {"overlay", "The overlay or chart to render, of a folder that has several.", "FOLDER"},
        {"values", "Values for a chart. It may be repeated, and a later file wins.", "FILE"},
        {"set", "A value for a chart, as helm takes it.", "KEY=VALUE"},
        {"set-file", "The same, from the content of a file.", "KEY=FILE"},
        {"release-name", "Of a chart.", "NAME"},
        {"release-namespace", "Where a chart is installed.", "NAME"},
        {"allow-network", "Let kubectl and helm fetch remote bases, charts and values."},
    });
    if (!parser.parse(words)) return failure(parser.errorText().toStdString());
    if (parser.isSet("help")) parser.showHelp();
    if (parser.isSet("version")) parser.showVersion();

    Arguments arguments{parser.positionalArguments(), parser.value("screenshot"), parser.value("select")};
    if (parser.isSet("size")) {
        const Result<QSize> size = parseSize(parser.value("size"));
        if (!size) return failure(size.error());
        arguments.size = *size;
    }
    if (parser.isSet("until")) {
        const Result<Duration> until = parseDuration(parser.value("until").toStdString());
        if (!until) return failure("--until: " + until.error());
        arguments.until = *until;
    }
    if (parser.isSet("theme")) {
        const QString theme = parser.value("theme");
        if (theme != "light" && theme != "dark")
            return failure("--theme: '" + theme.toStdString() + "' is neither light nor dark");
        arguments.theme = theme == "dark" ? views::ThemeKind::Dark : views::ThemeKind::Light;
    }
    arguments.scale = parser.value("scale");
    if (const double scale = arguments.scale.toDouble(); parser.isSet("scale") && !(scale >= 0.5 && scale <= 4))
        return failure("--scale: '" + arguments.scale.toStdString() + "' is not a number from 0.5 to 4");
    arguments.step = parser.value("step").toInt();
    if (arguments.step < 1)
        return failure("--step: '" + parser.value("step").toStdString() + "' is not a whole number from 1");
    arguments.presents = parser.isSet("present");
    const QString view = parser.value("view");
    if (!viewNames.contains(view))
        return failure("--view: '" + view.toStdString() + "' is not one of " + viewNames.join(", ").toStdString());
    arguments.view = static_cast<View>(viewNames.indexOf(view));
    arguments.compared = parser.values("compare");
    arguments.comparesSchedulers = parser.isSet("schedulers");
    arguments.render = renderSettingsIn(parser);
    return arguments;
}

/// False if there is no such thing.
bool select(MainWindow& window, views::Session& session, const QString& what) {
    const auto selection = views::parseSelection(*session.frame(), session.document(), what.toStdString());
    if (!selection) return false;
    session.reveal(*selection);
    if (!selection->server.empty()) window.canvas().enterSelection();
    return true;
}

/// Waits until the engine has answered every view, and the canvas has come to rest.
void photograph(MainWindow& window, const QString& path) {
    auto* poll = new QTimer(&window);
    QObject::connect(poll, &QTimer::timeout, &window, [&window, path, calm = 0]() mutable {
        calm = window.idle() && window.canvas().viewport().atRest() ? calm + 1 : 0;
        // Layouts take a turn or two of the event loop to follow.
        if (calm != 3) return;
        QApplication::exit(window.grab().save(path) ? 0 : complain("cannot write a picture to " + path.toStdString()));
    });
    poll->start(20);
}

/// Qt's offscreen platform remarks on each size hint that it has no window manager to pass to.
void printUnlessAboutSizeHints(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (!message.contains("propagateSizeHints"))
        fmt::print(stderr, "{}\n", qFormatLogMessage(type, context, message).toStdString());
}

/// The layout and the recent files carry over from one start to the next.
void keepInMind(MainWindow& window, views::Session& session, bool withGeometry) {
    restoreLayout(window, withGeometry);
    QObject::connect(qApp, &QCoreApplication::aboutToQuit, &window, [&window] { rememberLayout(window); });
    for (const auto signal : {&views::Session::opened, &views::Session::saved})
        QObject::connect(&session, signal, &window, [&session] { rememberOpened(session.paths()); });
}

int run(const Arguments& arguments) {
    const bool interactive = arguments.screenshot.isEmpty();
    views::applyTheme(arguments.theme.value_or(interactive ? rememberedTheme() : views::ThemeKind::Light));
    views::Session session;
    MainWindow window(session);
    const QSize usual(1600, 1000);
    window.resize(arguments.size.value_or(interactive ? usual.boundedTo(window.screen()->availableSize()) : usual));
    window.setAttribute(Qt::WA_DontShowOnScreen, !interactive);
    if (interactive) keepInMind(window, session, !arguments.size);
    // A window as large as the screen would have its title bar push its foot off it.
    if (interactive && !arguments.size && window.height() >= window.screen()->availableSize().height())
        window.setWindowState(Qt::WindowMaximized);
    window.show();
    if (arguments.presents) window.present();
    window.showView(arguments.view);
    if (arguments.until) window.keepOpeningTime();

    if (interactive) {
        window.reportRefusals();
        window.keepWorkSafe(views::Autosave::usualFolder());
    }
    bool opened = false;
    QObject::connect(&session, &views::Session::refused, &window, [&](const QString&, const Notices& faults) {
        if (opened && interactive) return;
        for (const Notice& fault : faults) fmt::print(stderr, "{}\n", toString(fault));
        // With no document there would be nothing to drop anything on.
        interactive ? session.open({}) : QApplication::exit(kBadInput);
    });
    QObject::connect(&session, &views::Session::openingAbandoned, &window, [&] {
        if (!opened) session.open({});
    });
    QObject::connect(&session, &views::Session::opened, &window, [&] {
        if (std::exchange(opened, true)) return;
        if (!arguments.select.isEmpty() && !select(window, session, arguments.select)) {
            complain("--select: there is no " + arguments.select.toStdString() + " at that time");
            if (!interactive) return QApplication::exit(kBadInput);
        }
        if (!arguments.compared.isEmpty()) window.compareWith(arguments.compared);
        if (arguments.comparesSchedulers) window.compareSchedulers();
        if (arguments.step > 1) window.lesson().goTo(arguments.step - 1);
        if (interactive && arguments.paths.isEmpty()) window.showStartPage();
        if (!interactive && arguments.view == View::Plan) window.findPools();
        if (!interactive) photograph(window, arguments.screenshot);
    });
    QStringList manifests = arguments.paths;
    const QStringList tables = interactive ? views::takeTables(manifests) : QStringList();
    session.open(manifests, arguments.until, arguments.render);
    views::importTables(session, tables, &window);
    return QApplication::exec();
}

} // namespace
} // namespace stowage::desktop

int main(int argc, char** argv) {
    using namespace stowage::desktop;
    QCoreApplication::setApplicationName("stowage");
    QCoreApplication::setApplicationVersion(STOWAGE_VERSION);
    const auto arguments = [&] {
        // Help, and a mistake, need no display.
        const QCoreApplication headless(argc, argv);
        return parseArguments(QCoreApplication::arguments());
    }();
    if (!arguments) return complain(arguments.error());

    if (stowage::lacksDisplay() && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        if (arguments->screenshot.isEmpty())
            return complain("there is no display; --screenshot FILE works without one");
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qInstallMessageHandler(printUnlessAboutSizeHints);
    }
    if (!arguments->scale.isEmpty()) qputenv("QT_SCALE_FACTOR", arguments->scale.toUtf8());
    const QApplication application(argc, argv);
    QApplication::setDesktopFileName("stowage");
    return run(*arguments);
}

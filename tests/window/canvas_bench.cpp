#include "engine/simulation/playback.hpp"
#include "views/canvas/site_painter.hpp"
#include "views/canvas/viewport.hpp"
#include "views/palette/cards.hpp"
#include "views/session/gestures.hpp"
#include "views/theme/theme.hpp"

#include <QApplication>
#include <QCoreApplication>
#include <QEventLoop>
#include <QImage>
#include <QTemporaryFile>

#include <benchmark/benchmark.h>
#include <cmath>

namespace stowage::views {
namespace {

const QRect kView(0, 0, 1920, 1080);

/// Three quarters full, of eight tenants' pods of two GPUs each.
std::string busyDocument(std::int64_t gpus) {
    std::string text =
        fmt::format("{{apiVersion: stowage/v1, kind: NodePool, metadata: {{name: h100}}, spec: {{machine: hgx-h100, "
                    "deviceMode: DevicePlugin, replicas: {}, nodesPerRack: 4, racksPerBlock: 8, zones: [a, b]}}}}",
                    gpus / 8);
    for (int tenant = 0; tenant < 8; ++tenant)
        text += fmt::format(
            "\n---\n{{apiVersion: batch/v1, kind: Job, metadata: {{name: train, namespace: team-{}}}, spec: {{"
            "parallelism: {}, template: {{spec: {{restartPolicy: Never, containers: [{{name: main, image: work, "
            "resources: {{limits: {{nvidia.com/gpu: 2}}}}}}]}}}}}}}}",
            tenant, gpus * 3 / 64);
    return text;
}

FramePtr busyCluster(std::int64_t gpus) {
    static std::map<std::int64_t, FramePtr> made;
    if (made.contains(gpus)) return made[gpus];
    const auto playback =
        simulation::Playback::open(manifest::readText(busyDocument(gpus), "bench").value(), {}).value();
    playback->seek(Time(0));
    return made[gpus] = playback->frame();
}

/// The baseline: one plain rectangle for each GPU.
void flatRectangles(benchmark::State& state) {
    QImage image(kView.size(), QImage::Format_RGB32);
    const int gpus = static_cast<int>(state.range(0));
    const int pitch = static_cast<int>(std::sqrt(1.0 * kView.width() * kView.height() / gpus));
    const int columns = kView.width() / pitch;
    while (state.KeepRunning()) {
        QPainter painter(&image);
        painter.fillRect(kView, theme().canvas);
        for (int gpu = 0; gpu < gpus; ++gpu)
            painter.fillRect(gpu % columns * pitch, gpu / columns * pitch, pitch - 1, pitch - 1,
                             theme().series[gpu % 8]);
    }
}

void canvas(benchmark::State& state) {
    QImage image(kView.size(), QImage::Format_RGB32);
    const Scene scene(busyCluster(state.range(0)));
    Viewport viewport(scene.frame);
    viewport.setSize(kView.size());
    viewport.zoom(static_cast<double>(state.range(1)), kView.center());
    QImage window(kView.size(), QImage::Format_RGB32);
    while (state.KeepRunning()) {
        image.fill(theme().canvas);
        QPainter painter(&image);
        paintSite(painter, kView, scene, viewport.site(), viewport.camera());
        painter.end();
        QPainter(&window).drawImage(0, 0, image);
    }
}

/// Paid once for each new moment of the run, before it is painted.
void recolour(benchmark::State& state) {
    Scene scene(busyCluster(state.range(0)));
    while (state.KeepRunning()) scene.recolour(ColourBy::Tenant);
}

/// From a gesture to the frame that shows it.
void gesture(benchmark::State& state, void (*make)(Session&)) {
    QTemporaryFile file;
    file.open();
    file.write(busyDocument(state.range(0)).c_str());
    file.flush();
    Session session;
    const auto settle = [&] {
        while (!session.idle()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    };
    session.open({file.fileName()}, std::chrono::hours(1));
    settle();
    while (state.KeepRunning()) {
        make(session);
        while (session.undoStack().index() == 0) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        state.PauseTiming();
        session.undoStack().undo();
        settle();
        state.ResumeTiming();
    }
}

void failServer(Session& session) {
    session.select(Selection::ofServer(Name("h100-7")));
    perform(session, Gesture::Role::Health);
}

void dropWorkload(Session& session) {
    applyManifests(session, workloadCards().front().source);
}

BENCHMARK_CAPTURE(gesture, fail_a_server, failServer)
    ->ArgName("gpus")
    ->Arg(16384)
    ->UseRealTime()
    ->Iterations(20)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(gesture, drop_a_workload, dropWorkload)
    ->ArgName("gpus")
    ->Arg(16384)
    ->UseRealTime()
    ->Iterations(20)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(recolour)->ArgName("gpus")->Arg(16384)->Arg(100000)->Unit(benchmark::kMillisecond);
BENCHMARK(flatRectangles)->ArgName("gpus")->Arg(16384)->Arg(100000)->Unit(benchmark::kMillisecond);
BENCHMARK(canvas)
    ->ArgNames({"gpus", "zoom"})
    ->ArgsProduct({{16384, 100000}, {1, 2, 3, 4, 6, 8, 12, 16, 24}})
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace stowage::views

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}

#include "engine/manifest/edits/edits.hpp"
#include "engine/manifest/edits/refresh.hpp"
#include "tests/views/open_session.hpp"
#include "views/import/import_dialog.hpp"
#include "views/import/offer_bar.hpp"
#include "views/import/refresh.hpp"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTest>

#include <algorithm>

namespace stowage::views {
namespace {

using manifest::Document;
using manifest::Value;

/// It answers from the files beside it, which are named for the context and the path, and notes each call.
constexpr const char* kKubectl = R"sh(#!/bin/sh
here=${0%/*}
echo "$*" >>"$here/calls"
case "$*" in
*get-contexts*) printf 'lab\nprod\n'; exit ;;
*current-context*) echo lab; exit ;;
esac
context=${1#--context=}
if [ -f "$here/$context.hangs" ]; then exec /bin/sleep 600; fi
if [ -f "$here/$context.error" ]; then /bin/cat "$here/$context.error" >&2; exit 1; fi
path=${3%%\?*}
case "$path" in
*/api/v1) echo '{"resources": [{"kind": "Node", "name": "nodes", "verbs": ["list"]},
    {"kind": "Pod", "name": "pods", "verbs": ["list"]},
    {"kind": "ResourceQuota", "name": "resourcequotas", "verbs": ["list"]}]}' ;;
*) /bin/cat "$here/$context.${path##*/}" 2>/dev/null || echo '{}' ;;
esac
)sh";

constexpr std::string_view kStored = R"("creationTimestamp": "2026-01-01T00:00:00Z")";

/// While it lives, the only kubectl is the fake one, and the only kubeconfig an empty one.
class FakeKubectl {
public:
    FakeKubectl() {
        test::startApplication();
        write("kubectl", kKubectl);
        write("kubeconfig", "");
        QFile(m_folder.filePath("kubectl")).setPermissions(QFile::ReadOwner | QFile::ExeOwner);
        qputenv("PATH", m_folder.path().toUtf8());
        qputenv("KUBECONFIG", m_folder.filePath("kubeconfig").toUtf8());
    }
    FakeKubectl(const FakeKubectl&) = delete;
    FakeKubectl& operator=(const FakeKubectl&) = delete;
    ~FakeKubectl() {
        qputenv("PATH", m_path);
        m_kubeconfig.isNull() ? qunsetenv("KUBECONFIG") : qputenv("KUBECONFIG", m_kubeconfig);
    }

    void write(const QString& name, const std::string& text) const {
        QFile file(m_folder.filePath(name));
        REQUIRE(file.open(QIODevice::WriteOnly));
        file.write(text.c_str());
    }

    /// The context `prod` gets these nodes, and a quota of 4 CPUs and this many pods.
    void serve(const std::vector<std::string>& nodes, int podQuota) const {
        std::string items;
        for (const std::string& name : nodes)
            items += fmt::format(
                R"({}{{"metadata": {{"name": "{}", {}}}, "status": {{"allocatable": {{"cpu": "8", "pods": "9"}}}}}})",
                items.empty() ? "" : ",", name, kStored);
        write("prod.nodes", R"({"items": [)" + items + "]}");
        write(
            "prod.resourcequotas",
            fmt::format(
                R"({{"items": [{{"metadata": {{"name": "q", "namespace": "ml", {}}}, "spec": {{"hard": {{"cpu": "4", "pods": "{}"}}}}}}]}})",
                kStored, podQuota));
    }

    QString calls() const {
        QFile file(m_folder.filePath("calls"));
        return file.open(QIODevice::ReadOnly) ? QString(file.readAll()) : QString();
    }

private:
    QTemporaryDir m_folder;
    QByteArray m_path = qgetenv("PATH");
    QByteArray m_kubeconfig = qgetenv("KUBECONFIG");
};

QPushButton& buttonOf(QWidget& widget, const QString& text) {
    const auto all = widget.findChildren<QPushButton*>();
    const auto found = std::ranges::find(all, text, &QAbstractButton::text);
    REQUIRE(found != all.end());
    return **found;
}

bool says(const QWidget& widget, const QString& text) {
    return std::ranges::any_of(widget.findChildren<QLabel*>(),
                               [&](const QLabel* label) { return label->text().contains(text); });
}

template <typename Condition>
bool comes(Condition condition) {
    return QTest::qWaitFor(condition, 30'000);
}

void startImport(ImportDialog& dialog, const QString& context) {
    dialog.open();
    REQUIRE(comes([&] { return buttonOf(dialog, "&Import").isEnabled(); }));
    dialog.findChild<QComboBox*>()->setCurrentText(context);
    buttonOf(dialog, "&Import").click();
}

std::string importOf(const QString& context) {
    ImportDialog dialog(nullptr);
    startImport(dialog, context);
    REQUIRE(comes([&] { return dialog.result() == QDialog::Accepted; }));
    return dialog.takeSnapshot();
}

const api::ObjectKey kQuota{{}, Name("ResourceQuota"), Name("ml"), Name("q")};

std::string quotaOf(const Session& session, std::string_view resource) {
    return session.document().find(kQuota)->tree()["spec"]["hard"][resource].text();
}

void editWhatIf(test::OpenSession& open) {
    open.session.edit("Raise the quota", [](const Document& document, Time at) {
        return manifest::withRewritten(document, kQuota, at, [](Value& quota) {
            manifest::setField(quota, "spec.hard.cpu", Value::string("64"));
        });
    });
    open.session.edit("Cordon", [](const Document& document, Time at) {
        return manifest::withAction(document, at, "cordon", Value::string("a"));
    });
    open.session.edit("Add a pool", [](const Document& document, Time) {
        return manifest::withObject(
            document, manifest::readText(test::poolOf("l4-server", 1), "pool")->manifests().front()->tree());
    });
    open.settled();
}

void refresh(test::OpenSession& open) {
    QWidget window;
    bool isDone = false;
    refreshSnapshot(&window, open.session, [&isDone](const DocumentPtr&) { isDone = true; });
    REQUIRE(comes([&] { return isDone; }));
    open.settled();
}

std::vector<std::string> serversOf(const Frame& frame) {
    std::vector<std::string> names;
    for (const simulation::ServerView& server : frame.servers)
        names.push_back(server.name().str() + (server.cordoned ? " cordoned" : ""));
    std::ranges::sort(names);
    return names;
}

} // namespace

TEST_CASE("The import dialog offers the current context first, and only reads the chosen one", "[import]") {
    const FakeKubectl kubectl;
    kubectl.serve({"a", "b"}, 10);
    ImportDialog dialog(nullptr);
    REQUIRE(comes([&] { return dialog.findChild<QComboBox*>()->count() == 2; }));
    CHECK(dialog.findChild<QComboBox*>()->currentText() == "lab");

    test::OpenSession open(importOf("prod"));
    CHECK(serversOf(open.settled()) == std::vector<std::string>{"a", "b"});
    for (const QString& call : kubectl.calls().split('\n', Qt::SkipEmptyParts))
        CHECK((call.startsWith("config ") || call.startsWith("--context=prod get --raw=/")));
}

TEST_CASE("The import dialog says what went wrong, and can try again", "[import]") {
    const FakeKubectl kubectl;
    kubectl.write("lab.error", "error: You must be logged in to the server (Unauthorized)");
    kubectl.serve({"a"}, 10);
    ImportDialog dialog(nullptr);
    startImport(dialog, "lab");
    REQUIRE(comes([&] { return says(dialog, "log in again"); }));
    CHECK(dialog.isVisible());
    startImport(dialog, "prod");
    CHECK(comes([&] { return dialog.result() == QDialog::Accepted; }));
}

TEST_CASE("Cancelling an import does not wait for a cluster that never answers", "[import]") {
    const FakeKubectl kubectl;
    kubectl.write("prod.hangs", "");
    auto dialog = std::make_unique<ImportDialog>(nullptr);
    startImport(*dialog, "prod");
    REQUIRE(comes([&] { return kubectl.calls().contains("/version"); }));
    dialog->reject();
    CHECK(dialog->takeSnapshot().empty());
    dialog.reset();
    CHECK_FALSE(kubectl.calls().contains("/apis"));
}

TEST_CASE("Refresh takes the same context again, and keeps the user's edits", "[import]") {
    const FakeKubectl kubectl;
    kubectl.serve({"a", "b"}, 10);
    test::OpenSession open(importOf("prod"));
    editWhatIf(open);
    SECTION("at once") {}
    SECTION("after saving and opening again") {
        const QString path = open.folder.filePath("saved.yaml");
        open.session.save(path, [](const Result<void>& saved) { CHECK(saved.has_value()); });
        open.settled();
        open.session.open({path});
        open.settled();
    }
    kubectl.serve({"a", "c"}, 20);
    refresh(open);
    CHECK(serversOf(open.settled()) == std::vector<std::string>{"a cordoned", "c", "gpu-0"});
    CHECK(quotaOf(open.session, "cpu") == "64");
    CHECK(quotaOf(open.session, "pods") == "20");
    CHECK_FALSE(kubectl.calls().contains("--context=lab"));

    kubectl.serve({"a"}, 30);
    refresh(open);
    CHECK(quotaOf(open.session, "cpu") == "64");
    CHECK(quotaOf(open.session, "pods") == "30");
    open.session.undoStack().undo();
    CHECK(serversOf(open.settled()) == std::vector<std::string>{"a cordoned", "c", "gpu-0"});
}

TEST_CASE("Refresh says so when an edited object has gone from the cluster", "[import]") {
    const FakeKubectl kubectl;
    kubectl.serve({"a"}, 10);
    test::OpenSession open(importOf("prod"));
    editWhatIf(open);
    kubectl.write("prod.resourcequotas", "{}");
    refresh(open);
    CHECK(open.session.document().find(kQuota) == nullptr);
    CHECK(std::ranges::count(open.settled().notices, "ResourceQuota/ml/q", &Notice::object) == 1);
}

TEST_CASE("Refresh asks for the context if kubectl does not have the recorded one", "[import]") {
    const FakeKubectl kubectl;
    ImportDialog dialog(nullptr, ImportDialog::Former{"theirs"});
    REQUIRE(comes([&] { return says(dialog, "no context theirs"); }));
    CHECK_FALSE(kubectl.calls().contains("--raw"));
}

TEST_CASE("Manifests with no nodes are offered the cluster that suits them", "[import]") {
    test::OpenSession open(R"(
{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: c},
 spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.example.com}}]}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: p},
 spec: {containers: [{name: main}], resourceClaims: [{name: gpu, resourceClaimName: c}]}})");
    OfferBar bar(open.session);
    open.session.open(QStringList(open.session.paths()));
    CHECK(open.settled().pods.at(0).phase == api::Phase::Pending);
    REQUIRE(bar.isVisible());
    buttonOf(bar, "Add the Cluster").click();
    CHECK(open.settled().pods.at(0).phase == api::Phase::Running);
    CHECK_FALSE(bar.isVisible());
}

} // namespace stowage::views

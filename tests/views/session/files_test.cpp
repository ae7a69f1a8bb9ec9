#include "engine/files/bytes.hpp"
#include "engine/manifest/document/recorded.hpp"
#include "engine/manifest/edits/edits.hpp"
#include "tests/views/open_session.hpp"
#include "views/inspector/selection_draft.hpp"
#include "views/session/autosave.hpp"
#include "views/session/drafts.hpp"

#include <QDir>
#include <QPushButton>
#include <QTest>

namespace stowage::views {
namespace {

using namespace std::chrono_literals;
using test::OpenSession;
using test::poolOf;
using Edits = Session::UnsavedEdits;

const std::string kJob = "---\n{apiVersion: batch/v1, kind: Job, metadata: {name: j, uid: u}, spec: {template: {spec: "
                         "{restartPolicy: Never, containers: [{name: m, image: x}]}}}}\n";

void resize(OpenSession& open, int servers) {
    open.session.edit("Resize", [servers](const manifest::Document& document, Time at) {
        return manifest::withRewritten(document, Selection::ofPool(Name("gpu")).key, at,
                                       [servers](manifest::Value& pool) {
                                           manifest::setField(pool, "spec.replicas", manifest::Value::number(servers));
                                       });
    });
    open.settled();
}

std::size_t serversAfter(OpenSession& open, const std::string& text, Edits edits = Edits::Ask) {
    open.write("cluster.yaml", text);
    open.session.followFiles(edits);
    return open.settled().servers.size();
}

std::string documentText(const OpenSession& open) {
    return files::readBytes(open.session.savePath().toStdString()).value();
}

QPlainTextEdit& yamlOf(OpenSession& open, SelectionDraft& editor, const Selection& selection) {
    open.session.select(selection);
    editor.refresh();
    open.settled();
    return *editor.yamlPage()->findChild<QPlainTextEdit*>();
}

} // namespace

TEST_CASE("A change on disk is followed, with the clock and the selection kept", "[files]") {
    OpenSession open(poolOf("hgx-h100", 1));
    open.session.seek(10min);
    open.session.select(Selection::ofServer(Name("gpu-0")));
    CHECK(serversAfter(open, poolOf("hgx-h100", 12)) == 12);
    CHECK(open.settled().time == 10min);
    CHECK(open.session.selection() == Selection::ofServer(Name("gpu-0")));

    CHECK(serversAfter(open, "kind: [") == 12);
    REQUIRE(open.session.outsideChange());
    CHECK_FALSE(open.session.outsideChange()->faults.empty());
    CHECK_FALSE(open.save(open.session.savePath()));
    CHECK(serversAfter(open, poolOf("hgx-h100", 3)) == 3);
    CHECK_FALSE(open.session.outsideChange());
    CHECK(open.session.undoStack().isClean());
}

TEST_CASE("With unsaved edits, nothing is lost on either side", "[files]") {
    OpenSession open(poolOf("hgx-h100", 1));
    resize(open, 2);
    SECTION("a new comment needs no question") {
        CHECK(serversAfter(open, "# Theirs.\n" + poolOf("hgx-h100", 1)) == 2);
        REQUIRE(open.save(open.session.savePath()));
        CHECK(documentText(open) == "# Theirs.\n" + poolOf("hgx-h100", 2));
    }
    SECTION("both are kept") {
        const std::string theirs = poolOf("hgx-h100", 1, "pricePerHour: 9") + kJob;
        CHECK(serversAfter(open, theirs) == 2);
        CHECK(open.session.outsideChange().value().conflicts.empty());
        CHECK_FALSE(open.save(open.session.savePath()));
        CHECK(serversAfter(open, theirs, Edits::Keep) == 2);
        REQUIRE(open.save(open.session.savePath()));
        CHECK(documentText(open) == poolOf("hgx-h100", 2, "pricePerHour: 9") + kJob);
    }
    SECTION("a clash is not merged") {
        CHECK(serversAfter(open, poolOf("hgx-h100", 10), Edits::Keep) == 2);
        CHECK(open.session.outsideChange().value().conflicts ==
              std::vector<std::string>{"NodePool/gpu: spec.replicas"});
        CHECK(serversAfter(open, poolOf("hgx-h100", 10), Edits::Discard) == 10);
    }
}

TEST_CASE("A save that is asked for while the next document opens leaves the file alone", "[files]") {
    OpenSession open(poolOf("hgx-h100", 1));
    const QString path = open.session.savePath();
    open.session.open({open.write("next.yaml", kJob)});
    CHECK_FALSE(open.save(path));
    CHECK(files::readBytes(path.toStdString()) == poolOf("hgx-h100", 1));
}

TEST_CASE("A draft survives a change of selection, a change on disk and a kill", "[files]") {
    const QTemporaryDir own, left;
    OpenSession open(poolOf("hgx-h100", 1) + kJob);
    const Autosave first(open.session, own.path());
    SelectionDraft editor(open.session, nullptr);
    const Selection pool = Selection::ofPool(Name("gpu"));
    const QString typed = yamlOf(open, editor, pool).toPlainText() + "  pricePerHour: 9\n";
    yamlOf(open, editor, pool).setPlainText(typed);
    CHECK_FALSE(yamlOf(open, editor, {}).toPlainText().contains("pricePerHour"));
    serversAfter(open, poolOf("hgx-h100", 12) + kJob);
    CHECK(yamlOf(open, editor, pool).toPlainText() == typed);
    const auto kept = [&] { return QDir(own.path()).entryInfoList({"*.yaml"}); };
    REQUIRE(QTest::qWaitFor([&] { return !kept().isEmpty(); }, 30'000));
    REQUIRE(QFile::copy(kept().front().filePath(), left.filePath("killed.yaml")));

    OpenSession after;
    SelectionDraft again(after.session, nullptr);
    Autosave second(after.session, left.path());
    second.recover(second.leftovers().at(0));
    after.settled();
    CHECK(after.session.selection() == pool);
    CHECK(yamlOf(after, again, pool).toPlainText() == typed);

    again.yamlPage()->findChild<QPushButton*>()->click();
    CHECK(after.settled().servers.size() == 12);
    CHECK(after.settled().summary.costPerHour == 12 * 9);
    CHECK(Drafts::of(after.session).all().isEmpty());
}

TEST_CASE("The YAML tab's copy of a recorded object cannot be applied to a cluster", "[files]") {
    OpenSession open(poolOf("hgx-h100", 1) + kJob);
    SelectionDraft editor(open.session, nullptr);
    const Selection job = Selection::ofObject({Name("batch"), Name("Job"), Name("default"), Name("j")});
    CHECK_THAT(yamlOf(open, editor, job).toPlainText().toStdString(),
               test::mentions(fmt::format("resourceVersion: {}", manifest::kNotForApply)));
}

TEST_CASE("An autosave of the first release is recovered", "[files]") {
    const std::string released = STOWAGE_SOURCE_DIR "/tests/released/v1/";
    OpenSession open;
    const QString document = open.write("document.yaml", files::readBytes(released + "document.yaml").value());
    const QTemporaryDir left;
    QFile leftover(left.filePath("killed.yaml"));
    REQUIRE(leftover.open(QIODevice::WriteOnly));
    leftover.write(QByteArray::fromStdString(files::readBytes(released + "autosave.yaml").value())
                       .replace("document.yaml", document.toUtf8()));
    leftover.flush();
    // It does not say what the file held, so one that has been written since is asked about.
    const bool isFileNewer = GENERATE(false, true);
    leftover.setFileTime(QDateTime::currentDateTime().addDays(isFileNewer ? -1 : 1), QFile::FileModificationTime);

    Autosave autosave(open.session, left.path());
    autosave.recover(autosave.leftovers().at(0));
    CHECK(open.settled().time == 601s);
    CHECK(open.session.document().manifests().size() == 7);
    CHECK(open.session.document().scenario().timeline.size() == 2);
    CHECK(open.session.outsideChange().has_value() == isFileNewer);
}

} // namespace stowage::views

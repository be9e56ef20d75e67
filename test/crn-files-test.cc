// SPDX-License-Identifier: GPL-2.0-only

#include "crn-test.h"

#include "ns3/crn-file.h"
#include "ns3/crn-model-file.h"
#include "ns3/crn-random-stream.h"

#include <cmath>

namespace ns3::crn::test
{
namespace
{
void
ModelsReadBackExactly(Case& t)
{
    RandomStream random;
    random.SetStream(1);
    std::vector<double> values(500);
    for (double& value : values)
    {
        value = random.Normal() * std::pow(10.0, 30 * random.Normal());
    }
    ModelFile model("demo");
    model.Set("values", values);
    model.Save(t.TempPath("model"));
    t.True(ModelFile::Load(t.TempPath("model"), "demo").Get("values", 500) == values, "values");
}

void
EveryTruncationIsRefused(Case& t)
{
    std::string text = "crn-model demo 1\na 2 1.5 -2e-3\nb 1 7\nend";
    t.Equal(ModelFile::Parse(text, "f", "demo").Get("a", 2)[1], -2e-3, "the whole text");
    for (size_t size = 0; size < text.size(); ++size)
    {
        t.Refuses([&] { ModelFile::Parse(text.substr(0, size), "f", "demo"); }, "f: ");
    }
    t.Refuses([&] { ModelFile::Parse(text, "f", "other"); }, "holds a 'demo' model");
    t.Refuses([&] { ModelFile::Parse("crn-model demo 3 end", "f", "demo"); }, "version 3");
    t.Refuses([&] { ModelFile::Parse("crn-model demo 1 a 1 -1e308 end", "f", "demo"); }, "at most");
    t.Refuses([&] { ModelFile::Parse(text, "f", "demo").Expect("b", 8); }, "trained for b = 7");
}

void
CacheTrainsOncePerSetting(Case& t)
{
    int trained = 0;
    auto train = [&] {
        ModelFile model("demo");
        model.Set("n", {double(++trained)});
        return model;
    };
    auto get = [&](const char* settings) {
        return ModelFile::Cached(t.TempPath("cache"), "demo", settings, train).Get("n", 1)[0];
    };
    t.Equal(get("a"), 1, "first");
    t.Equal(get("b"), 2, "other settings");
    t.Equal(get("a"), 1, "first again");
}

void
UnfinishedWriteKeepsTheOldFile(Case& t)
{
    std::string path = t.TempPath("result");
    WriteFile(path, "old");
    AtomicFile(path).Stream() << "new";
    t.Equal(ReadTextFile(path, 100), "old", "content");
}

void
UnreadableFilesAreRefused(Case& t)
{
    std::string path = t.TempPath("input");
    t.Refuses([&] { ReadTextFile(path, 100); }, "cannot read");
    WriteFile(path, "");
    t.Refuses([&] { ReadTextFile(path, 100); }, "empty");
    WriteFile(path, std::string("a\0b", 3));
    t.Refuses([&] { ReadTextFile(path, 100); }, "not plain text");
    WriteFile(path, std::string(101, 'a'));
    t.Refuses([&] { ReadTextFile(path, 100); }, "limit");
}

void
TextStaysTextInCsv(Case& t)
{
    Row row;
    row.Set("a", "=1+1").Set("b", -3).Set("c", "say \"x\", y").Set("d", NAN).Set("e", 1e5);
    t.Equal(ToCsv({row}), "a,b,c,d,e\n'=1+1,-3,\"say \"\"x\"\", y\",,100000\n", "file");
}

Suite g_suite("crn-files",
              {{"models read back exactly", ModelsReadBackExactly},
               {"every truncation is refused", EveryTruncationIsRefused},
               {"the cache trains once per setting", CacheTrainsOncePerSetting},
               {"an unfinished write keeps the old file", UnfinishedWriteKeepsTheOldFile},
               {"unreadable files are refused", UnreadableFilesAreRefused},
               {"text stays text in CSV", TextStaysTextInCsv}});
} // namespace
} // namespace ns3::crn::test

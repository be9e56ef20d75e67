// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_MODEL_FILE_H
#define CRN_MODEL_FILE_H

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace ns3::crn
{
/**
 * The text format of every saved model: "crn-model KIND VERSION", a line "NAME COUNT VALUES..." for
 * each array, then "end". Numbers read back exactly. From version 2, the last array is the CRC-32
 * of the lines before it.
 */
class ModelFile
{
  public:
    explicit ModelFile(std::string kind);

    /// @param source names the text in errors
    static ModelFile Parse(const std::string& text,
                           const std::string& source,
                           const std::string& kind);
    static ModelFile Load(const std::string& path, const std::string& kind);

    /**
     * What `train` returns, kept in `folder` so that processes train it once between them.
     * Another build of crn, or of the program that holds `train`, trains again.
     * @param settings everything that the result depends on
     * @param folder empty for no cache
     */
    static ModelFile Cached(const std::string& folder,
                            const std::string& kind,
                            const std::string& settings,
                            const std::function<ModelFile()>& train);

    void Set(const std::string& name, std::vector<double> values);

    bool Has(const std::string& name) const;

    /// Fails unless the array is there with `count` values.
    const std::vector<double>& Get(const std::string& name, size_t count) const;

    /// A whole number in [low, high].
    size_t GetCount(const std::string& name, size_t low, size_t high) const;

    /// Fails, saying that the model is for another setting, unless the value is `expected`.
    void Expect(const std::string& name, double expected) const;

    /// What names it in errors.
    const std::string& GetSource() const
    {
        return m_source;
    }

    std::string ToText() const;
    void Save(const std::string& path) const;

  private:
    std::string m_kind;
    std::string m_source;
    std::map<std::string, std::vector<double>> m_arrays;
};
} // namespace ns3::crn

#endif // CRN_MODEL_FILE_H

"""Chapter 23's comparison on thirty more splits, with fresh cases where there are any."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import multivariate_t

from bayeslib import GaussianClassifier, datasets

pytestmark = pytest.mark.thorough

ERROR, LOG_LOSS, COST = range(3)
REAL = ["penguins", "adults", "cancer", "pilot", "mail"]
SEEDS = range(1, 16)  # with two splits of each draw


def remembering(method):
    kept = {}

    def recall(*arrays):
        key = tuple(hash(each.tobytes()) for each in arrays)
        if key not in kept:
            kept[key] = method(*arrays)
        return kept[key]

    return recall


@pytest.fixture(scope="module")
def ch(audited):
    """The chapter's names. Its slow methods keep their scores, which the short list uses again."""
    chapter = SimpleNamespace(**audited("23").names)
    with pytest.MonkeyPatch.context() as patch:
        for name in ("logistic", "shrunk QDA", "mixture"):
            patch.setitem(chapter.methods, name, remembering(chapter.methods[name]))
        yield chapter


@pytest.fixture(scope="module")
def draws(ch):
    penguins, adults = datasets.load_penguins(), datasets.load_nhanes()
    words = ch.mail.select(*ch.mail.feature_names[:80])
    makers = {
        "penguins": lambda seed: ch.some(penguins, "Chinstrap", None, seed),
        "adults": lambda seed: ch.some(adults, "male", 600, seed),
        "Ripley": lambda seed: ch.ripley(900, np.random.default_rng(seed)),
        "cancer": lambda seed: ch.rooted(*ch.some(ch.cancer, "malignant", None, seed)),
        "pilot": lambda seed: ch.rooted(*ch.some(ch.cancer, "malignant", 75, seed)),
        "mail": lambda seed: ch.rooted(*ch.some(words, "ham", 600, seed)),
    }
    return {problem: [make(seed) for seed in SEEDS] for problem, make in makers.items()}


def average(ch, method, samples):
    return np.mean([ch.trial(method, *sample, 2) for sample in samples], axis=(0, 1))


@pytest.fixture(scope="module")
def larger(ch, draws):
    """The three mean scores, by problem and method."""
    return {
        problem: {name: average(ch, ch.methods[name], draws[problem]) for name in found}
        for problem, found in ch.results.items()
    }


def least(found, score):
    return np.nanmin([scores[score] for scores in found.values()])


def test_no_method_wins_them_all(larger):
    """Claim: "The lead changes hands"; on the adults "it hardly matters"."""
    for name in larger["adults"]:
        assert not all(f[name][ERROR] <= 1.1 * least(f, ERROR) for f in larger.values())
    errors = [scores[ERROR] for name, scores in larger["adults"].items() if name != "priors alone"]
    assert max(errors) < 1.25 * min(errors)


def test_the_same_three_fail(ch, larger, draws):
    """Claim: "There are three failures", those in the mail from a word that spam never has."""
    failed = {(p, n) for p, found in larger.items() for n in found if np.isnan(found[n]).any()}
    assert failed == {("pilot", "QDA"), ("mail", "QDA"), ("mail", "naive Bayes")}
    X, y = ch.problems["mail"]
    for name in ("QDA", "naive Bayes"):
        assert np.isfinite(ch.trial(ch.methods[name], X[:, X[y == 1].any(axis=0)], y)).any()
    assert np.isfinite(
        ch.trial(ch.fitted(GaussianClassifier, "diagonal", shrinkage=0.1), X, y)
    ).all()


def test_ripleys_sample_is_a_lucky_one(ch):
    """Claim: errors below the Bayes error of 8.9% are "the luck of this sample"."""
    centres = [[-0.7, 0.3], [0.3, 0.3], [-0.3, 0.7], [0.4, 0.7]]
    humps = GaussianClassifier.from_parameters(centres, 0.03)

    def error_of_the_bayes_rule(X, y):
        return np.mean((humps.predict_proba(X)[:, 2:].sum(axis=1) > 0.5) != y)

    endless = error_of_the_bayes_rule(*ch.ripley(400_000, np.random.default_rng(1)))
    assert endless == pytest.approx(0.089, abs=0.0015)
    assert error_of_the_bayes_rule(*ch.problems["Ripley"]) < endless - 0.005


def test_one_direction_confuses_the_two_small_species(ch, larger):
    """Claim: it "sets the Gentoos apart, and leaves the other two species overlapping"."""
    assert larger["penguins"]["reduced LDA"][ERROR] > 5 * larger["penguins"]["LDA"][ERROR]
    X, y = ch.problems["penguins"]
    said = ch.rank_one(X, y, X)[0].argmax(axis=1)
    assert np.array_equal(said == 2, y == 2)


def test_logistic_regression_is_a_good_first_try(larger):
    """Claim: it is "at or near the top on all five real problems", and LDA equals it on adults."""
    for problem in REAL:
        assert larger[problem]["logistic"][LOG_LOSS] < 1.2 * least(larger[problem], LOG_LOSS)
    assert larger["adults"]["LDA"] == pytest.approx(larger["adults"]["logistic"], rel=0.03)


def test_the_pilots_lead_in_error_is_luck(larger):
    """Claim: the wide lead in error "belongs to these 75 cases". That in log loss is typical."""
    pilot = larger["pilot"]
    assert pilot["shrunk QDA"][ERROR] < 1.25 * pilot["logistic"][ERROR]
    assert pilot["logistic"][LOG_LOSS] == least(pilot, LOG_LOSS)


def test_restraint_costs_little_and_can_gain_much(larger):
    """Claim: "Shrunk QDA lost next to nothing where plain QDA worked well"."""
    for problem in ("penguins", "adults", "Ripley"):
        found = larger[problem]
        for name in ("shrunk QDA", "Student-t"):
            assert found[name][LOG_LOSS] < found["QDA"][LOG_LOSS] + 0.005
    qda, student, shrunk = (larger["cancer"][n] for n in ("QDA", "Student-t", "shrunk QDA"))
    assert qda[ERROR] < 0.06
    assert qda[LOG_LOSS] / 2 > student[LOG_LOSS] > shrunk[LOG_LOSS]


def test_the_vague_prior_fails_with_qda_and_helps_less(ch, larger, draws):
    """Claim: chapter 17's Student-t fails where QDA does, and "gets only part of the way"."""

    def vague(X, y, new):
        scores = []
        for own in (X[y == label] for label in np.unique(y)):
            count, d = own.shape
            unit = X.std(axis=0)
            scatter = np.cov((own / unit).T, bias=True) * (count + 1)
            if np.linalg.matrix_rank(scatter) < d:
                raise ValueError("The covariance is singular.")
            density = multivariate_t(own.mean(axis=0) / unit, scatter / (count - d), count - d)
            scores.append(np.log(count) + density.logpdf(new / unit))
        return [np.transpose(scores)]

    for problem in ("pilot", "mail"):
        assert np.isnan(ch.trial(vague, *ch.problems[problem])).all()
    found, score = larger["cancer"], average(ch, vague, draws["cancer"])[LOG_LOSS]
    assert 1.5 * found["Student-t"][LOG_LOSS] < score < found["QDA"][LOG_LOSS]


def test_the_mixture_owes_its_real_scores_to_its_floor(ch, larger, draws):
    """Claim: "a single Gaussian with the same choice of floors does about as well, or better"."""

    def floored(X, y, new):
        (X, new), scores = ch.standardised(X, new), []
        for own in (X[y == label] for label in np.unique(y)):
            spreads, along = np.linalg.eigh(np.cov(own.T, bias=True))
            spreads = spreads[:, None] + [0.01, 0.03, 0.1, 0.3, 1]
            misfit = ((new - own.mean(axis=0)) @ along) ** 2 @ (1 / spreads)
            scores.append(np.log(len(own)) - (misfit + np.log(spreads).sum(axis=0)).T / 2)
        return np.stack(scores, axis=-1)

    for problem, found in larger.items():
        single = average(ch, floored, draws[problem])[LOG_LOSS]
        assert (single < found["mixture"][LOG_LOSS] + 0.01) == (problem in REAL)
        if problem in ("pilot", "mail"):
            assert single < min(found[name][LOG_LOSS] for name in ("shrunk QDA", "Student-t"))


def test_error_picks_the_dearer_filter(ch, larger):
    """Claim: neighbours err more and pay less, for "the multinomial model is seldom unsure"."""
    near, counts = larger["mail"]["neighbours"], larger["mail"]["multinomial"]
    assert near[ERROR] > counts[ERROR]
    assert near[COST] < counts[COST]

    def softened(X, y, new):
        return [ch.methods["multinomial"](X, y, new)[0] / by for by in (1, 2, 4, 8, 16)]

    plain = ch.mean("mail", "multinomial", COST)
    assert ch.trial(softened, *ch.problems["mail"])[:, COST].mean() < 0.8 * plain


def test_a_few_cases_make_up_an_overconfident_log_loss(ch):
    """Claim: it "depends on whether a few bad cases fall among the test cases"."""
    X, y = ch.problems["cancer"]
    losses = []
    for out in np.arange(len(y)) % 3 == np.arange(3)[:, None]:
        stated = ch.tuned(ch.methods["QDA"], X[~out], y[~out], X[out])
        losses.extend(-stated[np.arange(out.sum()), y[out]])
    assert np.sort(losses)[-10:].sum() > 0.75 * np.sum(losses)


def test_flexible_methods_win_by_following_the_humps(ch, larger, draws):
    """Claim: "replace each class by a single Gaussian, and their lead goes"."""
    flexible, found = ("kernels", "neighbours", "mixture"), larger["Ripley"]
    for name in flexible:
        assert np.all(found[name] < 0.95 * np.minimum(found["logistic"], found["QDA"]))
        assert found[name][ERROR] > 0.085
    single = GaussianClassifier().fit(*draws["Ripley"][0])
    samples = [single.sample(900, seed) for seed in range(4)]
    qda = average(ch, ch.methods["QDA"], samples)[LOG_LOSS]
    for name in flexible:
        assert average(ch, ch.methods[name], samples)[LOG_LOSS] > qda


def test_useless_features_take_the_lead_away(ch):
    """Claim: "two such features take away the lead of kernels and neighbours"."""

    def log_losses(noise):
        rng, found = np.random.default_rng(1), []
        for _ in range(20):
            (X, y), (new, truth) = (ch.ripley(200, rng, noise) for _ in range(2))
            stated = [ch.tuned(ch.methods[name], X, y, new) for name in contenders]
            found.append([ch.scored(each, truth)[LOG_LOSS] for each in stated])
        return np.mean(found, axis=0)

    contenders = ["logistic", "mixture", "kernels", "neighbours"]
    none, two, many = map(log_losses, (0, 2, 16))
    assert np.all(none[1:] < none[0] - 0.01)
    assert two[1] < two[0] < min(two[2:]) + 0.005
    assert np.all(many[1:] > many[0] + 0.03)


def test_the_changes_of_the_guide(ch, larger, draws):
    """Claim: more words, standardising and recalibrating each help."""
    all_words = [ch.rooted(*ch.some(ch.mail, "ham", 600, seed)) for seed in SEEDS]
    assert average(ch, ch.methods["multinomial"], all_words)[ERROR] < least(larger["mail"], ERROR)
    raw = average(ch, ch.unscaled, draws["penguins"])[ERROR]
    assert raw > 5 * larger["penguins"]["neighbours"][ERROR]
    in_kilograms = [(X / [1, 1, 1, 1000], y) for X, y in draws["penguins"]]
    assert average(ch, ch.unscaled, in_kilograms)[ERROR] < raw / 4
    before, after = larger["cancer"]["naive Bayes"], average(ch, ch.tempered, draws["cancer"])
    assert after[LOG_LOSS] < before[LOG_LOSS] / 2
    assert after[COST] < before[COST]


@pytest.mark.parametrize("problem", [*REAL, "Ripley"])
def test_a_short_list(ch, larger, draws, problem):
    """Claim: it "stays close to the best of its three", but loses to logistic in the pilot."""
    best = min(larger[problem][name][LOG_LOSS] for name in ("logistic", "shrunk QDA", "mixture"))
    chosen = average(ch, ch.shortlist, draws[problem])[LOG_LOSS]
    assert (chosen < best + 0.02) == (problem != "pilot")


def test_coverage_of_the_two_intervals(ch):
    """Claim: uncorrected, "only about seven times in ten"; corrected, "with some room to spare"."""
    rng, (X, y) = np.random.default_rng(1), ch.people
    gaps = np.stack(
        [
            ch.trial(ch.methods["naive Bayes"], X[rows], y[rows])
            - ch.trial(ch.methods["LDA"], X[rows], y[rows])
            for rows in rng.integers(len(y), size=(150, 600))
        ],
        axis=1,
    )
    missed_by = abs(gaps.mean(axis=0) - gaps.mean(axis=(0, 1)))
    assert np.mean(missed_by < ch.margin(gaps, overlap=0)) == pytest.approx(0.7, abs=0.06)
    assert np.all(np.mean(missed_by < ch.margin(gaps), axis=0) > 0.95)

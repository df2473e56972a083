import matplotlib.pyplot as plt
import pytest


@pytest.fixture(autouse=True)
def no_figures():
    plt.switch_backend("agg")
    plt.close("all")
    yield
    plt.close("all")

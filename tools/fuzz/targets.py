"""Every target, by its name on the command line."""

from tools.fuzz.files import data, saves, scenarios, settings, states, trips
from tools.fuzz.host import host, lobby
from tools.fuzz.mail import journals, mail
from tools.fuzz.orders import orders
from tools.fuzz.sessions import app, desks, screens

_READERS = (orders, scenarios, data, states, trips, saves, mail, journals, settings, host)
_ON_SCREEN = (desks, screens, lobby, app)
TARGETS = {target.__name__: target for target in (*_READERS, *_ON_SCREEN)}

"""A Django site in one file. Start it with: python3 shop.py runserver --noreload"""

import os

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import models, transaction
from django.http import HttpResponse
from django.urls import path

# The driver reads the host, the port and the user from PGHOST, PGPORT and PGUSER.
settings.configure(
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    DATABASES={"default": {"ENGINE": "django.db.backends.postgresql", "NAME": os.environ["PGDATABASE"]}},
)
django.setup()


class Seat(models.Model):
    name = models.TextField(primary_key=True)
    sold = models.BooleanField()

    class Meta:
        app_label = "shop"


class Ticket(models.Model):
    seat = models.ForeignKey(Seat, models.PROTECT)
    fan = models.TextField()

    class Meta:
        app_label = "shop"


def sell(seat, fan):
    if seat.sold:
        return HttpResponse("That seat is taken.", status=409)
    seat.sold = True
    seat.save()
    Ticket.objects.create(seat=seat, fan=fan)
    return HttpResponse("It is yours.", status=201)


@transaction.atomic
def book(request, name):
    """The bug: a transaction does not stop another request from reading the same free seat."""
    return sell(Seat.objects.get(name=name), request.GET["fan"])


@transaction.atomic
def book_fixed(request, name):
    """The fix: the read locks the row, so the second request waits, and then finds it sold."""
    return sell(Seat.objects.select_for_update().get(name=name), request.GET["fan"])


urlpatterns = [path("book/<name>", book), path("fixed/book/<name>", book_fixed)]

if __name__ == "__main__":
    execute_from_command_line()

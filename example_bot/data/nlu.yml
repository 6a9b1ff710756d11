version: "3.1"

nlu:
- regex: order_id
  examples: |
    - \d{3,8}

- intent: greet
  examples: |
    - hi
    - hello
    - hey
    - hey there
    - hi there
    - hello there
    - good morning
    - good afternoon
    - good evening
    - hiya
    - hello, anyone there?
    - hi, I need some help
    - morning!
    - yo

- intent: goodbye
  examples: |
    - bye
    - goodbye
    - bye bye
    - see you
    - see you later
    - that's all, bye
    - good night
    - have a nice day
    - thanks, bye
    - I'm leaving
    - that's all for today
    - gotta go

- intent: affirm
  examples: |
    - yes
    - yes please
    - yeah
    - yep
    - yup
    - sure
    - y
    - of course
    - go ahead
    - please do
    - yes, do that
    - yes I would
    - ok yes
    - absolutely
    - yes, now
    - ok
    - okay
    - ok, go on
    - yes, finally

- intent: deny
  examples: |
    - no
    - no thanks
    - no thank you
    - nope
    - nah
    - n
    - not now
    - not really
    - no, carry on
    - I'd rather not
    - no need
    - no, it's fine
    - no I don't
    - not yet

- intent: stop
  examples: |
    - stop
    - cancel
    - cancel that
    - never mind
    - nevermind
    - forget it
    - forget about it
    - stop asking
    - leave it
    - let's stop
    - quit

- intent: react
  examples: |
    - great
    - great. just great.
    - just great
    - oh great
    - oh wonderful
    - wonderful
    - wow, thanks a lot
    - thanks a lot
    - thanks
    - thank you
    - thank you so much
    - thanks for nothing
    - perfect
    - just perfect
    - oh perfect
    - brilliant
    - fantastic
    - awesome
    - amazing
    - lovely
    - nice
    - cool
    - wow
    - oh wow
    - yay
    - that's great news
    - I love it, thank you!
    - you made my day
    - oh no
    - that's a shame
    - how disappointing
    - seriously?
    - again?
    - you must be joking
    - are you kidding me
    - two weeks?!
    - typical
    - I see
    - well that's just fantastic
    - oh no, it was a birthday present
    - that makes me so sad
    - I'm so happy

- intent: complain
  examples: |
    - this is ridiculous
    - this is useless
    - you are useless
    - I hate this useless bot
    - I hate this
    - stupid bot
    - you're an idiot
    - this is unacceptable
    - worst service ever
    - what a terrible shop
    - I am furious
    - I'm so angry
    - I am fed up with you
    - I'm sick of this
    - you are no help at all
    - this is a joke
    - what the hell
    - damn it
    - I want to complain
    - I have a complaint
    - I'm really disappointed
    - I am not happy with your service
    - you're wasting my time
    - this is awful
    - nothing works
    - it never came
    - it never worked
    - you sent the wrong size
    - it's the wrong colour
    - it doesn't fit
    - it stopped working
    - the quality is poor

- intent: ask_how_are_you
  examples: |
    - how are you
    - how are you doing
    - how's it going
    - how are things
    - are you ok
    - how is your day
    - what's up
    - how do you do

- intent: ask_if_bot
  examples: |
    - are you a bot
    - are you a robot
    - are you human
    - are you a real person
    - am I talking to a bot
    - is this a bot
    - who are you
    - what's your name
    - what are you

- intent: ask_what_you_do
  examples: |
    - what can you do
    - help
    - help me
    - can you help me
    - what can I ask
    - how can you help
    - what do you do
    - what are my options
    - I need help

- intent: ask_delivery_times
  examples: |
    - how long does delivery take
    - how long is shipping
    - how much is shipping
    - is delivery free
    - what are your delivery times
    - do you deliver on weekends
    - what does delivery cost
    - how fast do you ship

- intent: track_order
  examples: |
    - where is my order
    - where's my order
    - where is my parcel
    - where is my package
    - track my order
    - I want to track an order
    - track order [123](order_id)
    - track order [1001](order_id)
    - where is order [1002](order_id)
    - can you check order [55012](order_id)
    - what's the status of my order
    - order status
    - when will my order arrive
    - has my order shipped yet
    - my order hasn't arrived
    - my parcel is late
    - I'm still waiting for my package
    - where the hell is my parcel
    - where is my damn order
    - my order is late, this is ridiculous
    - where is my stuff, I'm sick of waiting
    - damn it, track my order
    - my order still isn't here and I'm so sad
    - hi, where is my delivery
    - just find my order, you useless bot

- intent: give_order_id
  examples: |
    - [1001](order_id)
    - [1002](order_id)
    - [123](order_id)
    - [48213](order_id)
    - [7765](order_id)
    - [904](order_id)
    - it's [1001](order_id)
    - it is [3390](order_id)
    - order [1002](order_id)
    - the number is [2210](order_id)
    - my order number is [1001](order_id)
    - #[5678](order_id)
    - what about [1002](order_id)
    - and [1001](order_id)?
    - I already told you, [1001](order_id)

- intent: report_damage
  examples: |
    - my item arrived broken
    - it arrived damaged
    - the box was crushed
    - the screen is cracked
    - my order is damaged
    - it came in pieces
    - the product is faulty
    - it's broken
    - the mug was smashed
    - I got a defective item

- intent: request_refund
  examples: |
    - I want a refund
    - I'd like a refund please
    - refund
    - can I get a refund
    - refund order [1001](order_id)
    - I want my money back
    - give me my money back
    - how do I return this
    - I'd like to return an item
    - can I send it back
    - I need to return order [1002](order_id)
    - start a refund
    - yes, start a refund
    - refund me now, this is a disgrace
    - give me my damn money back
    - I hate this junk, I want a refund
    - what's your returns policy

- intent: request_human
  examples: |
    - I want to talk to a person
    - let me talk to a human
    - human
    - a person please
    - agent
    - get me an agent
    - can I speak to someone
    - I want to speak to a manager
    - connect me to customer service
    - real person please
    - transfer me to a human
    - get me a human now
    - find me a person
    - operator
